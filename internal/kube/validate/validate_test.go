package validate

import (
	"fmt"
	"strings"
	"testing"

	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/violation"
)

func objectFrom(t *testing.T, apiVersion, kind, fields string) manifest.Object {
	t.Helper()
	if !strings.Contains(fields, "metadata:") {
		fields = "metadata: {name: a}, " + fields
	}
	objects, err := manifest.Parse(fmt.Appendf(nil, "{apiVersion: %s, kind: %s, %s}", apiVersion, kind, fields))
	if err != nil {
		t.Fatal(err)
	}
	return objects[0]
}

func inWords(found []violation.Violation) string {
	var lines []string
	for _, v := range found {
		line := strings.TrimSpace(fmt.Sprintf("%s %s. %s", v.Field, v.Message, v.Remedy))
		if len(v.Other) > 0 {
			line += " <" + v.Other.String() + ">"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func TestViolationsNameTheirFields(t *testing.T) {
	for _, c := range []struct{ apiVersion, kind, fields, want string }{
		{"v1", "Service", `spec: {ports: [{port: 80}, {port: "81"}, {port: 1.5}]}`,
			"spec.ports[1].port is text, but must be a whole number.\n" +
				"spec.ports[2].port must be a whole number, and at most 2147483647."},
		{"v1", "Service", `spec: {ports: [{port: 80.0, protokol: TCP}]}`,
			"spec.ports[0].protokol is not a known field. Did you mean `protocol`?"},
		{"v1", "Service", `spec: {ports: [{port: 80}, {name: b, port: 81}]}`,
			"spec.ports[0].name is required when a Service has several ports. <spec.ports[1]>"},
		{"v1", "Service", `spec: {ports: [{port: 80, nodePort: 30000}]}`,
			"spec.ports[0].nodePort cannot be set in a Service of type ClusterIP. <spec.type>"},
		{"v1", "ConfigMap", `data: {a.b: true}`, `data["a.b"] is a Boolean, but must be text. Put it in quotes.`},
		{"v1", "ConfigMap", "data: {a: " + strings.Repeat("x", 1<<20) + "}", ""},
		{"v1", "ConfigMap", "binaryData: {b: eA==}, data: {a: " + strings.Repeat("x", 1<<20) + "}",
			"data holds 1048577 bytes, but may hold at most 1048576."},
		{"v1", "ConfigMap", "metadata: {name: a, annotations: {a: " + strings.Repeat("x", 1<<18) + "}}",
			"metadata.annotations hold 262145 bytes, but may hold at most 262144."},
		{"v1", "ConfigMap", "metadata: {name: a, namespace: " + strings.Repeat("x", 64) + "}",
			"metadata.namespace has 64 characters, but may have at most 63."},
		{"v1", "Namespace", "metadata: {name: a, namespace: IGNORED}", ""},
		{"v1", "Secret", `data: {a: "hunter2!", b: 1234}`,
			"data.a is not valid Base64.\ndata.b is a number, but must be text in Base64. Put it in quotes."},
		{"v1", "Secret", `type: kubernetes.io/dockercfg, stringData: {.dockercfg: hunter2}`,
			`stringData[".dockercfg"] must hold a JSON object.`},
		{"v1", "ResourceQuota", `spec: {hard: {memory: 1GB, pods: "1e-999999999"}}`,
			"spec.hard.memory must be a quantity, such as 2, 500m or 128Mi.\n" +
				"spec.hard.pods has an exponent that is too large to check."},
		{"policy/v1", "PodDisruptionBudget", `spec: {minAvailable: 1, maxUnavailable: 1}`,
			"spec.maxUnavailable cannot be set together with minAvailable. Set one of the two to null. <spec.minAvailable>"},
	} {
		found, checked := Object(objectFrom(t, c.apiVersion, c.kind, c.fields), Options{})
		if got := inWords(found); got != c.want || !checked {
			t.Errorf("%.80s: checked is %t, and got\n%s", c.fields, checked, got)
		}
	}
}

func TestNewerClustersGetNoFalseAlarm(t *testing.T) {
	const pod = "spec: {containers: [{name: a, image: a}], %s}"
	for _, c := range []struct {
		kind, fields string
		// acceptedFrom is 0 for a mistake on any version.
		acceptedFrom Version
	}{
		{"Pod", fmt.Sprintf(pod, "schedulingGroup: {podGroupName: a}"), DefaultVersion + 1},
		{"Pod", fmt.Sprintf(pod, "workloadRef: {name: a}"), DefaultVersion + 1},
		{"Pod", fmt.Sprintf(pod, "volumes: [{name: a, futureSource: {}}]"), newestKnown + 1},
		{"Service", "metadata: {name: 1a}, spec: {ports: [{port: 1}]}", 36},
		{"Service", "spec: {ports: [{port: 1, protocol: QUIC}]}", newestKnown + 1},
		{"Service", "spec: {ports: [{port: 1, protocol: tcp}]}", 0},
		{"Service", "spec: {ports: [{port: 70000}]}", 0},
	} {
		for version := DefaultVersion - 1; version <= newestKnown+1; version++ {
			found, _ := Object(objectFrom(t, "v1", c.kind, c.fields), Options{Version: version})
			if want := c.acceptedFrom != 0 && version >= c.acceptedFrom; (len(found) == 0) != want {
				t.Errorf("%s on %s: got %q", c.fields, version, inWords(found))
			}
		}
	}
}

func TestUncheckedObjects(t *testing.T) {
	for _, c := range []struct {
		apiVersion, kind, fields string
		violations               int
	}{
		{"example.com/v1", "Service", "spec: 1", 0},
		{"v1", "Secret", "data: {a: 'ENC[x]'}, sops: {version: '3'}", 0},
		{"policy/v1beta1", "PodDisruptionBudget", "metadata: {name: a, labels: {a: b c}}", 1},
	} {
		found, checked := Object(objectFrom(t, c.apiVersion, c.kind, c.fields), Options{})
		if checked || len(found) != c.violations {
			t.Errorf("%v: checked is %t, and got %q", c, checked, inWords(found))
		}
	}
}
