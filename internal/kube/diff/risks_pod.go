package diff

import (
	"slices"
	"strings"

	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

const (
	privilegedContainer = "privileged-container"
	hostAccess          = "host-access"
)

var containerLists = []string{"containers", "initContainers", "ephemeralContainers"}

// harmlessCapabilities are those that Pod Security's baseline level lets a container add.
var harmlessCapabilities = []string{
	"AUDIT_WRITE", "CHOWN", "DAC_OVERRIDE", "FOWNER", "FSETID", "KILL", "MKNOD", "NET_BIND_SERVICE", "SETFCAP",
	"SETGID", "SETPCAP", "SETUID", "SYS_CHROOT",
}

// part is a value within an object.
type part struct {
	value manifest.Value
	path  fieldpath.Path
	name  string // like the path, but with the names of list entries for their indexes
}

func (p part) at(keys ...string) part {
	for _, key := range keys {
		p = part{manifest.At(p.value, key), p.path.Child(fieldpath.Step{Key: key}), p.name + "." + key}
	}
	return p
}

func (p part) entries() (entries []part) {
	for i, entry := range manifest.ListAt(p.value) {
		path := p.path.Child(fieldpath.Step{Kind: fieldpath.Index, Index: i})
		entries = append(entries, part{entry, path, p.name + "/" + manifest.TextAt(entry, "name")})
	}
	return entries
}

func podRisks(object manifest.Value) (found risks) {
	for _, pod := range podSpecs(part{value: object}) {
		found = append(found, risksOfPod(pod)...)
	}
	return found
}

// podSpecs goes by shape, so that it finds the templates in custom resources too.
func podSpecs(within part) (pods []part) {
	fields := manifest.MapAt(within.value)
	if slices.ContainsFunc(containerLists, func(key string) bool { return manifest.ListAt(fields[key]) != nil }) {
		return []part{within}
	}
	for _, key := range manifest.Keys(fields) {
		if isComposite(fields[key]) && key != "openAPIV3Schema" {
			pods = append(pods, podSpecs(within.at(key))...)
		}
	}
	for _, entry := range within.entries() {
		pods = append(pods, podSpecs(entry)...)
	}
	return pods
}

func risksOfPod(pod part) (found risks) {
	for _, shared := range []struct{ key, what string }{
		{"hostNetwork", "network"}, {"hostPID", "processes"}, {"hostIPC", "IPC namespace"},
	} {
		if flag := pod.at(shared.key); flag.value == true {
			found = append(found, risk{Danger{hostAccess, "the pod gains the host's " + shared.what}, pod.name, flag.path})
		}
	}
	hostPaths := map[string]string{} // by the volume's name
	for _, volume := range pod.at("volumes").entries() {
		if path := volume.at("hostPath", "path"); path.value != nil {
			hostPaths[manifest.TextAt(volume.value, "name")] = scalarText(path.value)
			danger := Danger{hostAccess, "the pod gains a path of the host"}
			found = append(found, risk{danger, pod.name + " " + scalarText(path.value), path.path})
		}
	}
	found = append(found, risksOfSecurityContext(pod)...)
	for _, list := range containerLists {
		for _, container := range pod.at(list).entries() {
			found = append(found, risksOfSecurityContext(container)...)
			found = append(found, risksOfContainer(container, hostPaths)...)
		}
	}
	return found
}

func risksOfSecurityContext(owner part) (found risks) {
	context := owner.at("securityContext")
	for _, flag := range []part{context.at("privileged"), context.at("windowsOptions", "hostProcess")} {
		if flag.value == true {
			found = append(found, risk{Danger{privilegedContainer, "a container becomes privileged"}, owner.name, flag.path})
		}
	}
	for _, added := range context.at("capabilities", "add").entries() {
		name := strings.TrimPrefix(strings.ToUpper(scalarText(added.value)), "CAP_")
		if name != "" && !slices.Contains(harmlessCapabilities, name) {
			found = append(found, risk{Danger{hostAccess, "a container gains the capability " + name}, owner.name, added.path})
		}
	}
	return found
}

func risksOfContainer(container part, hostPaths map[string]string) (found risks) {
	add := func(danger Danger, what string, at part) {
		found = append(found, risk{danger, container.name + " " + what, at.path})
	}
	if image := container.at("image"); floats(scalarText(image.value)) {
		add(unpinnedImage, "", image)
	}
	for _, port := range container.at("ports").entries() {
		hostPort := port.at("hostPort")
		if number := scalarText(hostPort.value); number != "" && number != "0" {
			add(Danger{hostAccess, "a container gains a port of the host"}, number, hostPort)
		}
	}
	for _, mount := range container.at("volumeMounts").entries() {
		path, ofHost := hostPaths[manifest.TextAt(mount.value, "name")]
		if !ofHost {
			continue
		}
		add(Danger{hostAccess, "a container mounts a path of the host"}, path, mount.at("name"))
		if readOnly := mount.at("readOnly"); readOnly.value != true {
			add(Danger{hostAccess, "a container can write to a path of the host"}, path, readOnly)
		}
	}
	return found
}
