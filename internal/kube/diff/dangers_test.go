package diff

import (
	"fmt"
	"strings"
	"testing"
)

func TestDangersOfChanges(t *testing.T) {
	const immutable, downgrade, unpinned = "immutable-field", "downgrade", "unpinned-image"
	for _, test := range []struct{ kind, body, before, after, want string }{
		{"apps/v1 Deployment", "spec: {selector: {matchLabels: {a: %s}}}", "p", "q", immutable},
		{"apps/v1 Deployment", "spec: {replicas: %s}", "2", "1", ""},
		{"example.com/v1 Deployment", "spec: {selector: %s}", "p", "q", ""},
		{"apps/v1 StatefulSet", "spec: {%s}", "", "podManagementPolicy: OrderedReady", ""},
		{"apps/v1 StatefulSet", "spec: {%s}", "", "podManagementPolicy: Parallel", immutable},
		{"batch/v1 Job", "spec: {template: {spec: {hostname: %s}}}", "p", "q", immutable},
		{"v1 Service", "spec: {%s}", "", "clusterIP: None", immutable},
		{"v1 Service", "spec: {%s}", "clusterIP: 10.0.0.1", "", ""},
		{"v1 PersistentVolumeClaim", "spec: {resources: {requests: {storage: %s}}}", "900Mi", "1Gi", ""},
		{"v1 PersistentVolumeClaim", "spec: {resources: {requests: {storage: %s}}}", "1Gi", "900Mi", immutable},
		{"v1 ConfigMap", "immutable: true\ndata: {a: %s}", "p", "q", immutable},
		{"v1 ConfigMap", "data: {a: %s}", "p", "q", ""},
		{"v1 Secret", "data: {image: %s}", "a:2", "a:1", ""},
		{"v1 Thing", "image: %s", "host:5000/a:1.10@sha256:ab", "host:5000/a:1.9@sha256:cd", downgrade},
		{"v1 Thing", "image: %s", "host:5000/a", "host:4000/a", ""},
		{"v1 Thing", "image: %s", "a:2", "b:1", ""},
		{"v1 Thing", "images: [%s]", "a:2", "a:1", downgrade},
		{"v1 Thing", "images: [%s]", "a:2, b:2, c:2", "b:1, c:2, a:2", downgrade},
		{"v1 Thing", "images: [%s]", "a:2, b:2, c:2", "c:2, a:1, b:2", downgrade},
		{"v1 Thing", "images: [%s]", "a:2, b:2", "b:2, a:1", downgrade},
		{"v1 Thing", "images: [%s]", "a:2", "b:1, a:1", downgrade},
		{"v1 Thing", "images: [%s]", "a:1, a:2", "a:2, a:1", ""},
		{"v1 Thing", "images: [%s]", "a:1.0, a:2.0", "a:1.1, a:2.1", ""},
		{"v1 Thing", "image: {tag: %s}", "v2", "v1", downgrade},
		{"v1 Thing", "image: {%s}", "repository: a, tag: v2", "repository: b, tag: v1", ""},
		{"v1 Thing", "helm: {values: 'image: {tag: %s}'}", "v2", "v1", downgrade},
		{"v1 Thing", "parameters: [{name: image.tag, value: %s}]", "v2", "v1", downgrade},
		{"v1 Thing", "source: {targetRevision: %s}", "acme/widget/v1.4.2", "acme/widget/v1.4.1", downgrade},
		{"v1 Thing", "image: %s", "a:1", "a:latest", unpinned},
		{"v1 Thing", "image: %s", "host:5000/a:1", "host:5000/b", unpinned},
		{"v1 Thing", "image: %s", "a:1@sha256:ab", "a:1", unpinned},
		{"v1 Thing", "image: %s", "a:1", "a@sha256:ab", ""},
		{"v1 Thing", "image: %s", "a:1", "a:latest@sha256:ab", ""},
		{"v1 Thing", "image: %s", "a", "a:latest", ""},
		{"v1 Thing", "app: {%s}", "image: 'a:1'", "image: a, tag: '1'", ""},
		{"v1 Thing", "images: [%s]", "a:1, b:1", "b:1, a:latest", unpinned},
		{"v1 Thing", "image: {tag: %s}", "v1", "latest", unpinned},
		{"v1 Thing", "image: {tag: %s, digest: 'sha256:ab'}", "v1", "latest", ""},
		{"v1 Thing", "image: {tag: v1, %s}", "digest: 'sha256:ab'", "", unpinned},
		{"v1 Thing", "image: {tag: v1, digest: '%s'}", "sha256:ab", "", unpinned},
		{"v1 Thing", "helm: {values: 'image: {tag: %s}'}", "v2", "latest", unpinned},
		{"v1 Secret", "data: {image: %s}", "a:2", "a:latest", ""},
	} {
		apiVersion, kind, _ := strings.Cut(test.kind, " ")
		side := func(value string) string { return object(apiVersion, kind, fmt.Sprintf(test.body, value)) }
		result := compare(t, file("f.yaml", side(test.before), side(test.after)))
		if _, got, _ := strings.Cut(describe(result), " !"); got != test.want || result.Empty() {
			t.Errorf("%v: got %s", test, describe(result))
		}
	}
}

func TestVersionOrder(t *testing.T) {
	for _, pair := range []string{
		"1.10.0 1.9.0", "v2 1.9", "10 9", "1.25-alpine 1.24-alpine", "1.0.0 1.0.0-rc1", "1.0.0-rc.10 1.0.0-rc.9",
		"1.0.0-rc1 1.0.0-beta2", "1.0-r10 1.0-r9", "20240201 20240131", "widget-1.2.0 widget-1.1.0", "2.0+b1 1.0+b2",
	} {
		if high, low, _ := strings.Cut(pair, " "); !goesDown(high, low) || goesDown(low, high) {
			t.Errorf("%s is not above %s", high, low)
		}
	}
	for _, pair := range []string{
		"9abcdef 1abcdef", "9234567 1234567", "sha-923456 sha-123456", "1.0-9234567 1.0-1234567", "1.25.3 1.25", "latest 1",
		"1.0 1.0-alpine", "a/v2.0.0 b/v1.0.0", "20240101 1.2.0", "1.0+2 1.0+1", "92345678 12345678",
	} {
		if a, b, _ := strings.Cut(pair, " "); goesDown(a, b) || goesDown(b, a) {
			t.Errorf("%s and %s were ranked", a, b)
		}
	}
}
