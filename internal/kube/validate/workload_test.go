package validate

import (
	"fmt"
	"strings"
	"testing"

	"fleetgen/internal/kube/manifest"
)

func judgeText(t *testing.T, text string, options Options) (found []string) {
	t.Helper()
	objects, err := manifest.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	violations, _ := Object(objects[0], options)
	for _, v := range violations {
		line := fmt.Sprintf("%s | %s | %s", v.Field, v.Other, v.Remedy)
		found = append(found, strings.ReplaceAll(line, "spec.template.spec.containers[0].", ""))
	}
	return found
}

func deploymentWith(spec, label, container string) string {
	return fmt.Sprintf(`{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {
  selector: {matchLabels: {app: web}},
  template: {metadata: {labels: {app: %s}}, spec: {containers: [{name: main, image: web, %s}]}}, %s}}`,
		label, container, spec)
}

func TestConflictsNameBothFields(t *testing.T) {
	for _, c := range []struct{ spec, label, container, fields, remedy string }{
		{"", "web", "env: [{name: A, value: a, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}]",
			"env[0].value | env[0].valueFrom", "null"},
		{"", "web", "resources: {requests: {memory: 2Gi}, limits: {memory: 1Gi}}",
			"resources.requests.memory | resources.limits.memory", "null"},
		{"", "web", "livenessProbe: {httpGet: {port: 80}, tcpSocket: {port: 80}}",
			"livenessProbe.tcpSocket | livenessProbe.httpGet", "null"},
		{"strategy: {type: Recreate, rollingUpdate: {maxSurge: 2}}", "web", "",
			"spec.strategy.rollingUpdate | spec.strategy.type", "null"},
		{"", "web-prod", "", "spec.template.metadata.labels.app | spec.selector.matchLabels.app", "selector"},
	} {
		found := judgeText(t, deploymentWith(c.spec, c.label, c.container), Options{})
		if len(found) != 1 {
			t.Errorf("%s: got %q", c.fields, found)
			continue
		}
		if remedy, ok := strings.CutPrefix(found[0], c.fields+" | "); !ok || !strings.Contains(remedy, c.remedy) {
			t.Errorf("%s: got %s", c.fields, found[0])
		}
	}
}

func TestContainerRestartPolicyDependsOnVersion(t *testing.T) {
	text := deploymentWith("", "web", "restartPolicy: Never")
	for version, want := range map[Version]int{34: 1, 35: 0} {
		if found := judgeText(t, text, Options{Version: version}); len(found) != want {
			t.Errorf("%v: got %q", version, found)
		}
	}
}

func TestCronSchedulesAndZones(t *testing.T) {
	for _, c := range []struct{ schedule, zone, field string }{
		{"@every 90m", "Etc/GMT+5", ""},
		{"0 3 ? jan sun", "UTC", ""},
		{"61 * * * *", "UTC", "spec.schedule"},
		{"0 0 3 * * *", "UTC", "spec.schedule"},
		{"TZ=UTC", "UTC", "spec.schedule"},
		{"CRON_TZ=UTC 0 3 * * *", "UTC", "spec.schedule"},
		{"@daily", "Local", "spec.timeZone"},
		{"@daily", "Europe//Berlin", "spec.timeZone"},
		{"@daily", "Europe/Atlantis", "spec.timeZone"},
	} {
		found := judgeText(t, fmt.Sprintf(`{apiVersion: batch/v1, kind: CronJob, metadata: {name: a}, spec: {
  schedule: %q, timeZone: %q,
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}}}`,
			c.schedule, c.zone), Options{})
		if field, _, _ := strings.Cut(strings.Join(found, ""), " "); field != c.field {
			t.Errorf("%s in %s: got %q", c.schedule, c.zone, found)
		}
	}
}
