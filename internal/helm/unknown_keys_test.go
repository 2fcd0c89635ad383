package helm

import (
	"strings"
	"testing"
)

func TestUnknownKeys(t *testing.T) {
	known := usageOf(filesOf(map[string]string{
		"Chart.yaml": chartYAML + "dependencies: [{name: redis, alias: cache, condition: cache.enabled}]",
		"values.yaml": "{image: {repository: r, tag: t}, labels: {}, resources: {limits: {cpu: 1}}, " +
			"service: {port: 1}, env: {A: 1}, users: {root: 1}}",
		"values.schema.json": `{"properties": {"optional": {}, "users": {"additionalProperties": {"type": "integer"}}}}`,
		"templates/a.yaml": `{{ with .Values.image }}{{ .repository }}:{{ .tag }}{{ .digest }}{{ end }}
			{{ with .Values.resources }}{{ toYaml . }}{{ end }}
			{{ .Values.service.port }} {{ .Values.service.nodePort }} {{ range $k, $v := .Values.env }}{{ end }}
			{{ index .Values "with-dash" }} {{ (.Values.deep).er }}`,
		"charts/redis/Chart.yaml":  "name: redis",
		"README.md.gotmpl":         "{{ range .Values }}{{ end }}",
		"charts/redis/values.yaml": "{memory: 1}",
	}), 0)
	for values, want := range map[string]string{
		"{labels: {a: {b: c}}, resources: {requests: {cpu: 1}, limits: {memory: 1}}, env: {B: 1}, " +
			"users: {me: 1}, optional: {a: 1}}": "",
		"{global: {a: 1}, tags: {a: true}, cache: {enabled: true, memory: 2, global: {a: 1}}}": "",
		"{service: {nodePort: 1}, image: {digest: d}, with-dash: 1, deep: {er: 1}}":            "",
		"{mine: 1, labels: {a: '{{ .Values.mine }}'}}":                                         "",

		"{image: {tga: 1}}":    "`image.tga`; did you mean `image.tag`?",
		"{servcie: {port: 1}}": "`servcie`; did you mean `service`?",
		"{service: {type: x}}": "`service.type`; the nearest is `service.port`",
		"{cache: {memroy: 1}}": "`cache.memroy`; did you mean `cache.memory`?",
	} {
		release := Release{
			inputs: &inputs{chart: &chart{usage: func() *valuesUsage { return known }}, values: [][]byte{[]byte(values)}},
		}
		if got := strings.TrimPrefix(release.unknownKeys().Error(), " does not know the values key "); got != want {
			t.Errorf("%s: got %q, want %q", values, got, want)
		}
	}
}
