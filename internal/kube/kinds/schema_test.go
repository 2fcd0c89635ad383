package kinds

import (
	"slices"
	"strings"
	"testing"
)

func TestSchema(t *testing.T) {
	const pod = "spec.template.spec."
	for _, test := range []struct {
		group, kind, path string
		keys              []string
		protocol          string
		set, unknown      bool
	}{
		{group: "apps", kind: "Deployment", path: pod + "containers", keys: []string{"name"}},
		{group: "apps", kind: "Deployment", path: pod + "containers.ports", keys: []string{"containerPort", "protocol"},
			protocol: "TCP"},
		{group: "apps", kind: "Deployment", path: pod + "containers.volumeMounts", keys: []string{"mountPath"}},
		{group: "apps", kind: "Deployment", path: pod + "containers.args"},
		{group: "apps", kind: "Deployment", path: pod + "containers.resources.limits.cpu"},
		{group: "batch", kind: "CronJob", path: "spec.jobTemplate." + pod + "initContainers.env", keys: []string{"name"}},
		{group: "autoscaling", kind: "HorizontalPodAutoscaler", path: "spec.metrics"},
		{kind: "Service", path: "spec.ports", keys: []string{"port", "protocol"}, protocol: "TCP"},
		{kind: "ConfigMap", path: "metadata.finalizers", set: true},
		{kind: "ConfigMap", path: "data.anything"},
		{kind: "ConfigMap", path: "data.anything.deeper", unknown: true},
		{kind: "Pod", path: "spek.containers", unknown: true},
		{group: "apps", kind: "ControllerRevision", path: "data", unknown: true},
		{group: "example.com", kind: "Pod", path: "spec.containers", unknown: true},
	} {
		schema := SchemaOf(test.group, test.kind)
		for name := range strings.SplitSeq(test.path, ".") {
			schema = schema.Field(name)
		}
		if schema.Known() == test.unknown || schema.IsSet() != test.set || !slices.Equal(schema.MergeKeys(), test.keys) ||
			schema.KeyDefault("protocol") != test.protocol || schema.KeyDefault("name")+schema.KeyDefault("port") != "" {
			t.Errorf("%+v: got %+v", test, schema)
		}
	}
}
