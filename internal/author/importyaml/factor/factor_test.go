package factor

import (
	"strings"
	"testing"

	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/manifest"
)

func TestWhatTheTypesDoNotTakeGoesIntoResources(t *testing.T) {
	const pod = "apiVersion: v1, kind: Pod, spec: "
	var instances []Instance
	for _, c := range []struct{ source, want string }{
		{pod + "{containers: [{name: a, image: i, env: [], resources: {}}], nodeSelector: {}}", ""},
		{pod + "{containers: [{name: a, image: i, resources: {limits: {cpu: 0.5, x: 1Gi}}}]}", ""},
		{
			pod + "{containers: [{name: a, image: i, resources: {limits: {cpu: lots}}}]}",
			"spec.containers[0].resources.limits.cpu has a value",
		},
		{pod + "{containers: [{name: a, image: i, imagePullPolicy: Sometimes}]}", "imagePullPolicy has a value"},
		{pod + "{containers: [{name: a, image: i}], priority: 2147483648}", "spec.priority has a value"},
		{pod + "{containers: [{name: a, image: i}], priority: 1.5}", "spec.priority has a value"},
		{pod + "{containers: [{name: a, image: i}], hostname: null}", "spec.hostname is null"},
		{pod + "{containers: [{name: a, image: i}], newer: 1}", "spec.newer is not a field"},
		{pod + "{containers: [{image: a}]}", "spec.containers[0].name is required"},
		{pod + "{containers: []}", "spec.containers is empty"},
		{"apiVersion: v1, kind: Secret, data: {a: YQ==}", ""},
		{"apiVersion: v1, kind: Secret, data: {a: YQ}", "data.a has a value"},
		{"apiVersion: v1, kind: ConfigMap, data: {a: null}", "data.a is null"},
		{"apiVersion: v1, kind: Service, spec: {ports: [{port: 1, targetPort: a}]}", ""},
		{"apiVersion: apps/v1beta1, kind: Deployment", "there is no type for apps/v1beta1 Deployment"},
	} {
		source, want := c.source, c.want
		instance := instanceOf(t, "a"+strings.Repeat("x", len(instances))+"/e/c", "---\n{metadata: {name: x}, "+source+"}")
		instances = append(instances, instance)
		got := factored(t, []Instance{instance}).Untyped
		if want == "" && len(got) > 0 || want != "" && (len(got) != 1 || !strings.Contains(got[0].Reason, want)) {
			t.Errorf("%s: got %v, want %q", source, got, want)
		}
	}
	prove(t, instances, factored(t, instances))
}

const configMap = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: x}\n"

func TestTheCallerCanForceResources(t *testing.T) {
	result, err := Modules(
		[]Instance{instanceOf(t, "a/e/c", configMap)},
		Options{Module: "m.pkl", Untyped: func(tree.ID, manifest.ID) bool { return true }},
	)
	must(t, err)
	if len(result.Untyped) != 1 || !strings.Contains(string(result.Modules["a/m.pkl"]), "resources {") {
		t.Errorf("got %v and\n%s", result.Untyped, listing(result, ""))
	}
}

func TestRefusals(t *testing.T) {
	deepList := strings.Repeat("[", maxDepth) + strings.Repeat("]", maxDepth)
	for want, instances := range map[string][]Instance{
		"a/e/c is given twice":        {instanceOf(t, "a/e/c", configMap), instanceOf(t, "a/e/c", "")},
		"a/e/c has ConfigMap/x twice": {instanceOf(t, "a/e/c", configMap+"---\n"+configMap)},
		"nested 81 levels deep":       {instanceOf(t, "a/e/c", configMap+"a: "+deepList)},
		"has no metadata.name":        {instanceOf(t, "a/e/c", strings.Replace(configMap, "name", "generateName", 1))},
	} {
		if _, err := Modules(instances, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
