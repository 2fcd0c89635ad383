package diff

import (
	"fmt"
	"strings"
	"testing"
)

// dangerous lists the fields that have dangers, each from its last key or entry on.
func dangerous(t *testing.T, apiVersion, kind, before, after string) string {
	var found []string
	result := compare(t, file("a.yaml", object(apiVersion, kind, before), object(apiVersion, kind, after)))
	for _, field := range result.Objects[0].Fields {
		for _, danger := range field.Dangers {
			if danger.Rule != ImmutableField {
				found = append(found, field.Path[len(field.Path)-1:].String()+" "+danger.Rule)
			}
		}
	}
	return strings.Join(found, ", ")
}

func TestAPodGainsAccess(t *testing.T) {
	const (
		privileged = "securityContext: {privileged: true}"
		hostVolume = "volumes: [{name: v, hostPath: {path: /a}}], "
	)
	main := func(fields string) string { return "containers: [{name: c, image: 'a:1', " + fields + "}]" }
	adding := func(names string) string { return main("securityContext: {capabilities: {add: [" + names + "]}}") }
	mount := func(fields string) string { return hostVolume + main("volumeMounts: [{name: v, "+fields+"}]") }
	plain := main("")
	for _, test := range []struct{ before, after, want string }{
		{main("securityContext: {privileged: false}"), main(privileged), "privileged privileged-container"},
		{plain, main(privileged + ", tty: true"), "securityContext privileged-container"},
		{plain, main("}, {name: d, " + privileged), "[name=d] privileged-container"},
		{main(privileged), main(privileged + "}, {name: d, " + privileged), "[name=d] privileged-container"},
		{plain, plain + ", initContainers: [{name: d, " + privileged + "}]", "initContainers privileged-container"},
		{plain, plain + ", securityContext: {windowsOptions: {hostProcess: true}}", "securityContext privileged-container"},
		{main(privileged), plain, ""},
		{main(privileged), "containers: [{name: d}, {name: c, tty: true, " + privileged + "}]", ""},
		{plain, plain + ", hostNetwork: true, hostPID: true, hostIPC: true",
			"hostIPC host-access, hostNetwork host-access, hostPID host-access"},
		{plain, plain + ", hostNetwork: false", ""},
		{plain, hostVolume + plain, "volumes host-access"},
		{"volumes: [{name: v, emptyDir: {}}], " + plain, hostVolume + plain, "hostPath host-access"},
		{hostVolume + plain, "volumes: [{name: v, hostPath: {path: /}}], " + plain, "path host-access"},
		{hostVolume + plain, "volumes: [{name: w, hostPath: {path: /a}}], " + plain, ""},
		{hostVolume + plain, mount("mountPath: /a, readOnly: true"), "volumeMounts host-access"},
		{mount("mountPath: /a, readOnly: true"), mount("mountPath: /a"), "readOnly host-access"},
		{mount("mountPath: /a"), mount("mountPath: /b, readOnly: true"), ""},
		{main("ports: [{containerPort: 1}]"), main("ports: [{containerPort: 1, hostPort: 1}]"), "hostPort host-access"},
		{main("ports: [{containerPort: 1, hostPort: 1}]"), main("ports: [{containerPort: 2, hostPort: 1}]"), ""},
		{plain, main("ports: [{containerPort: 1, hostPort: 0}]"), ""},
		{plain, adding("ALL"), "securityContext host-access"},
		{adding("NET_ADMIN"), adding("NET_ADMIN, cap_sys_admin"), "add host-access"},
		{adding("NET_ADMIN"), adding("NET_BIND_SERVICE, NET_ADMIN"), ""},
		{plain, "containers: [{name: c, image: 'a:latest'}]", "image unpinned-image"},
		{plain, main("}, {name: d, image: b"), "[name=d] unpinned-image"},
		{"containers: [{name: c, image: a}]", "containers: [{name: c, image: b}]", ""},
	} {
		for _, holder := range []struct{ apiVersion, kind, body string }{
			{"v1", "Pod", "spec: {%s}"},
			{"apps/v1", "Deployment", "spec: {template: {spec: {%s}}}"},
			{"batch/v1", "CronJob", "spec: {jobTemplate: {spec: {template: {spec: {%s}}}}}"},
			{"example.com/v1", "Pools", "spec: {pools: [{name: p}, {template: {spec: {%s}}}]}"},
		} {
			before, after := fmt.Sprintf(holder.body, test.before), fmt.Sprintf(holder.body, test.after)
			if got := dangerous(t, holder.apiVersion, holder.kind, before, after); got != test.want {
				t.Errorf("%s → %s:\n got %s\nwant %s", before, after, got, test.want)
			}
		}
	}
	whole := "spec: {template: {spec: {" + main(privileged) + "}}}"
	if got := dangerous(t, "apps/v1", "Deployment", "", whole); got != "spec privileged-container" {
		t.Errorf("a whole spec gave %q", got)
	}
}

func TestARoleGainsAWildcard(t *testing.T) {
	rule := func(group, resources, verbs string) string {
		return fmt.Sprintf("{apiGroups: ['%s'], resources: [%s], verbs: [%s]}", group, resources, verbs)
	}
	reads, owns := rule("", "pods", "get"), rule("", "pods", "'*'")
	named := strings.Replace(owns, "{", "{resourceNames: [a], ", 1)
	for _, test := range []struct{ before, after, want string }{
		{reads, owns, "verbs"},
		{reads, rule("", "'*'", "get"), "resources"},
		{reads, rule("", "'*/scale'", "get"), "resources"},
		{reads, rule("*", "pods", "get"), "apiGroups"},
		{reads, owns + ", " + reads, "[0]"},
		{"", owns, "[0]"},
		{owns, rule("", "pods, secrets", "'*'"), "resources"},
		{named, owns, "resourceNames"},
		{"{nonResourceURLs: [/a], verbs: [get]}", "{nonResourceURLs: ['/a/*'], verbs: [get]}", "nonResourceURLs"},
		{"{nonResourceURLs: ['/*'], verbs: [get]}", "{nonResourceURLs: ['/a/*'], verbs: [get]}", ""},
		{owns, named, ""},
		{owns, reads, ""},
		{owns, rule("", "secrets", "get") + ", " + owns, ""},
		{rule("*", "'*'", "'*'"), owns, ""},
		{rule("", "pods, secrets", "'*'"), owns + ", " + rule("", "secrets", "'*'"), ""},
	} {
		for _, kind := range []string{"Role", "ClusterRole"} {
			got := dangerous(t, "rbac.authorization.k8s.io/v1", kind, "rules: ["+test.before+"]", "rules: ["+test.after+"]")
			if strings.TrimSuffix(got, " wildcard-role") != test.want {
				t.Errorf("%s → %s: got %q, want %q", test.before, test.after, got, test.want)
			}
		}
	}
}
