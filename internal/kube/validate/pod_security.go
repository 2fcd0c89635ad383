package validate

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

func checkPodSecurity(at *place, spec *corev1.PodSpec) {
	if spec.HostPID && ptr.Deref(spec.ShareProcessNamespace, false) {
		excludes(at, "shareProcessNamespace", "hostPID")
	}
	if !ptr.Deref(spec.HostUsers, true) {
		shared := map[string]bool{"hostNetwork": spec.HostNetwork, "hostPID": spec.HostPID, "hostIPC": spec.HostIPC}
		forbidAll(at, shared, at.child("hostUsers"), "hostUsers is false")
	}
	checkOS(at, spec)
	checkHostProcess(at, spec)
	context := spec.SecurityContext
	if context == nil {
		return
	}
	checkSysctls(at, spec)
	at = at.child("securityContext")
	optionalBetween(at.child("runAsUser"), context.RunAsUser, 0, math.MaxInt32)
	optionalBetween(at.child("runAsGroup"), context.RunAsGroup, 0, math.MaxInt32)
	optionalBetween(at.child("fsGroup"), context.FSGroup, 0, math.MaxInt32)
	for i, group := range context.SupplementalGroups {
		between(at.child("supplementalGroups").index(i), group, 0, math.MaxInt32)
	}
	optionalOneOf(at.child("fsGroupChangePolicy"), context.FSGroupChangePolicy, "OnRootMismatch", "Always")
	optionalOneOf(at.child("supplementalGroupsPolicy"), context.SupplementalGroupsPolicy, "Merge", "Strict")
	optionalOneOf(at.child("seLinuxChangePolicy"), context.SELinuxChangePolicy, "Recursive", "MountOption")
	checkProfiles(at, context.SeccompProfile, context.AppArmorProfile)
	checkWindowsOptions(at.child("windowsOptions"), context.WindowsOptions)
}

// forbidAll reports each of the parent's fields that is set.
func forbidAll(parent *place, isSet map[string]bool, other *place, condition string) {
	for _, name := range sortedKeys(isSet) {
		if isSet[name] {
			forbiddenBy(parent.child(name), other, condition)
		}
	}
}

var sysctlName = sync.OnceValue(func() *regexp.Regexp {
	const word = `[a-z0-9]([\-_a-z0-9]*[a-z0-9])?`
	return regexp.MustCompile(`^` + word + `([./]` + word + `)*$`)
})

func checkSysctls(pod *place, spec *corev1.PodSpec) {
	names := unique{}
	for i, sysctl := range spec.SecurityContext.Sysctls {
		at := pod.child("securityContext", "sysctls").index(i).child("name")
		if len(sysctl.Name) > 253 || !sysctlName().MatchString(sysctl.Name) {
			at.refuse("must be a kernel parameter of at most 253 characters, such as net.core.somaxconn")
		}
		names.add(at, sysctl.Name)
		name := strings.ReplaceAll(sysctl.Name, "/", ".")
		if spec.HostNetwork && strings.HasPrefix(name, "net.") {
			at.conflict(pod.child("hostNetwork"), "cannot be a network parameter when hostNetwork is true")
		}
		if spec.HostIPC && (slices.Contains(ipcSysctls, name) || strings.HasPrefix(name, "fs.mqueue.")) {
			at.conflict(pod.child("hostIPC"), "cannot be an IPC parameter when hostIPC is true")
		}
	}
}

var ipcSysctls = []string{
	"kernel.msg", "kernel.msgmax", "kernel.msgmnb", "kernel.msgmni", "kernel.sem",
	"kernel.shm", "kernel.shm_rmid_forced", "kernel.shmall", "kernel.shmmax", "kernel.shmmni",
}

func (c container) checkSecurity() {
	ownUsers := !ptr.Deref(c.pod.HostUsers, true)
	if ownUsers && len(c.VolumeDevices) > 0 {
		forbiddenBy(c.at.child("volumeDevices"), c.podAt.child("hostUsers"), "hostUsers is false")
	}
	at, context := c.at.child("securityContext"), c.SecurityContext
	if context == nil {
		return
	}
	optionalBetween(at.child("runAsUser"), context.RunAsUser, 0, math.MaxInt32)
	optionalBetween(at.child("runAsGroup"), context.RunAsGroup, 0, math.MaxInt32)
	optionalOneOf(at.child("procMount"), context.ProcMount, "Default", "Unmasked")
	if ptr.Deref(context.ProcMount, "") == corev1.UnmaskedProcMount && !ownUsers {
		at.child("procMount").conflict(c.podAt.child("hostUsers"), "can be Unmasked only when hostUsers is false")
	}
	checkProfiles(at, context.SeccompProfile, context.AppArmorProfile)
	checkWindowsOptions(at.child("windowsOptions"), context.WindowsOptions)
	if ptr.Deref(context.AllowPrivilegeEscalation, true) {
		return
	}
	const remedy = "If it is inherited, set `allowPrivilegeEscalation = null`."
	escalation := at.child("allowPrivilegeEscalation")
	if c.isPrivileged() {
		escalation.conflict(at.child("privileged"), "cannot be false in a privileged container")
		at.remedy(remedy)
	}
	if context.Capabilities != nil && slices.Contains(context.Capabilities.Add, "CAP_SYS_ADMIN") {
		escalation.conflict(at.child("capabilities", "add"), "cannot be false in a container with CAP_SYS_ADMIN")
		at.remedy(remedy)
	}
}

func (c container) isPrivileged() bool {
	return c.SecurityContext != nil && ptr.Deref(c.SecurityContext.Privileged, false)
}

func checkProfiles(context *place, seccomp *corev1.SeccompProfile, appArmor *corev1.AppArmorProfile) {
	if seccomp != nil {
		at := context.child("seccompProfile")
		checkProfile(at, string(seccomp.Type), seccomp.LocalhostProfile)
		optional(at.child("localhostProfile"), ptr.Deref(seccomp.LocalhostProfile, ""), descendingPath)
	}
	if appArmor != nil {
		at := context.child("appArmorProfile")
		checkProfile(at, string(appArmor.Type), appArmor.LocalhostProfile)
		if name := appArmor.LocalhostProfile; name != nil {
			if *name == "" || len(*name) > 4095 || *name != strings.TrimSpace(*name) {
				at.child("localhostProfile").refuse("must be 1 to 4095 characters, with no white space around them")
			}
		}
	}
}

func checkProfile(at *place, kind string, localhostProfile *string) {
	oneOf(at.child("type"), kind, "RuntimeDefault", "Localhost", "Unconfined")
	switch {
	case kind == "Localhost" && localhostProfile == nil:
		at.child("localhostProfile").conflict(at.child("type"), "is required when type is Localhost")
	case kind != "Localhost" && localhostProfile != nil:
		forbiddenBy(at.child("localhostProfile"), at.child("type"), "type is not Localhost")
	}
}

func checkSeccompAnnotation(at *place, profile string) {
	if file, local := strings.CutPrefix(profile, "localhost/"); local {
		optional(at, file, descendingPath)
	} else if !slices.Contains([]string{"runtime/default", "docker/default", "unconfined"}, profile) {
		at.refuse("must be runtime/default, unconfined or localhost/FILE")
	}
}

func checkAppArmorAnnotation(at *place, container, profile string, spec *corev1.PodSpec) {
	if !hasContainer(spec, container) {
		at.refuse("names no container of the pod")
	}
	builtIn := slices.Contains([]string{"", "runtime/default", "unconfined"}, profile)
	if !builtIn && !strings.HasPrefix(profile, "localhost/") {
		at.refuse("must be runtime/default, unconfined or localhost/NAME")
	}
}

func checkOS(pod *place, spec *corev1.PodSpec) {
	if spec.OS == nil {
		return
	}
	os := pod.child("os", "name")
	oneOf(os, spec.OS.Name, "linux", "windows")
	condition := "os.name is " + string(spec.OS.Name)
	context := cmp.Or(spec.SecurityContext, &corev1.PodSecurityContext{})
	if spec.OS.Name == corev1.Linux && context.WindowsOptions != nil {
		forbiddenBy(pod.child("securityContext", "windowsOptions"), os, condition)
	}
	if spec.OS.Name == corev1.Windows {
		forbidAll(pod, map[string]bool{
			"hostIPC":               spec.HostIPC,
			"hostPID":               spec.HostPID,
			"hostUsers":             spec.HostUsers != nil,
			"resources":             spec.Resources != nil,
			"shareProcessNamespace": spec.ShareProcessNamespace != nil,
		}, os, condition)
		forbidAll(pod.child("securityContext"), map[string]bool{
			"appArmorProfile":          context.AppArmorProfile != nil,
			"fsGroup":                  context.FSGroup != nil,
			"fsGroupChangePolicy":      context.FSGroupChangePolicy != nil,
			"runAsGroup":               context.RunAsGroup != nil,
			"runAsUser":                context.RunAsUser != nil,
			"seLinuxChangePolicy":      context.SELinuxChangePolicy != nil,
			"seLinuxOptions":           context.SELinuxOptions != nil,
			"seccompProfile":           context.SeccompProfile != nil,
			"supplementalGroups":       context.SupplementalGroups != nil,
			"supplementalGroupsPolicy": context.SupplementalGroupsPolicy != nil,
			"sysctls":                  len(context.Sysctls) > 0,
		}, os, condition)
	}
	for at, container := range containersOf(pod, spec) {
		context := cmp.Or(container.SecurityContext, &corev1.SecurityContext{})
		if spec.OS.Name == corev1.Linux && context.WindowsOptions != nil {
			forbiddenBy(at.child("securityContext", "windowsOptions"), os, condition)
		}
		if spec.OS.Name == corev1.Windows {
			forbidAll(at.child("securityContext"), map[string]bool{
				"allowPrivilegeEscalation": context.AllowPrivilegeEscalation != nil,
				"appArmorProfile":          context.AppArmorProfile != nil,
				"capabilities":             context.Capabilities != nil,
				"privileged":               context.Privileged != nil,
				"procMount":                context.ProcMount != nil,
				"readOnlyRootFilesystem":   context.ReadOnlyRootFilesystem != nil,
				"runAsGroup":               context.RunAsGroup != nil,
				"runAsUser":                context.RunAsUser != nil,
				"seLinuxOptions":           context.SELinuxOptions != nil,
				"seccompProfile":           context.SeccompProfile != nil,
			}, os, condition)
		}
	}
}

func checkWindowsOptions(at *place, options *corev1.WindowsSecurityContextOptions) {
	if options == nil {
		return
	}
	if name := options.GMSACredentialSpecName; name != nil {
		dnsSubdomain(at.child("gmsaCredentialSpecName"), *name)
	}
	if text := options.GMSACredentialSpec; text != nil && (*text == "" || len(*text) > 64<<10) {
		at.child("gmsaCredentialSpec").refuse("must be 1 byte to 64 KiB")
	}
	if name := options.RunAsUserName; name != nil && !isWindowsUser(*name) {
		at.child("runAsUserName").refuse(`must be a Windows user name, as USER or DOMAIN\USER`)
	}
}

func isWindowsUser(name string) bool {
	domain, user, hasDomain := strings.Cut(name, `\`)
	if !hasDomain {
		domain, user = "", name
	}
	return len(domain) < 256 && len(user) <= 104 && strings.Trim(user, ". ") != "" &&
		!strings.ContainsAny(user, `"/\:;|=,+*?<>@[]`) && !strings.ContainsFunc(name, isASCIIControl)
}

func isASCIIControl(r rune) bool { return r <= unicode.MaxASCII && unicode.IsControl(r) }

// checkHostProcess checks that all of a pod's containers are Windows host processes, or none.
func checkHostProcess(pod *place, spec *corev1.PodSpec) {
	var ofPod *bool
	if context := spec.SecurityContext; context != nil && context.WindowsOptions != nil {
		ofPod = context.WindowsOptions.HostProcess
	}
	hostProcesses := 0
	for at, container := range containersOf(pod, spec) {
		var own *bool
		if context := container.SecurityContext; context != nil && context.WindowsOptions != nil {
			own = context.WindowsOptions.HostProcess
		}
		if own != nil && ofPod != nil && *own != *ofPod {
			keys := []string{"securityContext", "windowsOptions", "hostProcess"}
			at.child(keys...).conflict(pod.child(keys...), "must be the same as the pod's")
		}
		if ptr.Deref(cmp.Or(own, ofPod), false) {
			hostProcesses++
		}
	}
	if hostProcesses > 0 && hostProcesses < len(spec.InitContainers)+len(spec.Containers) {
		pod.child("containers").refuse("must all be host processes if one is")
	}
	if hostProcesses > 0 && !spec.HostNetwork {
		pod.child("hostNetwork").refuse("must be true in a pod of host processes")
	}
}
