package expand

import (
	"testing"

	"fleetgen/internal/kube/argocd"
)

func TestClusters(t *testing.T) {
	only := func(clusters ...Cluster) func(*Options) { return func(o *Options) { o.Clusters = clusters } }
	runRowCases(t, nil, []rowCase{
		{
			name:       "all, and in-cluster last",
			generators: "{clusters: {}}",
			show:       "{{name}} {{nameNormalized}} {{server}} {{project}}",
			want: "Lima_1 lima-1 https://lima |bare bare https://bare |oslo oslo https://oslo north|" +
				"in-cluster in-cluster https://kubernetes.default.svc ",
		},
		{name: "legacy metadata", generators: "{clusters: {selector: {matchLabels: {env: prod}}}}",
			show: "{{metadata.labels.env}} {{metadata.annotations.a/b}}", want: "prod c"},
		{
			name:       "empty maps are omitted",
			golang:     true,
			generators: "{clusters: {}}",
			show:       "{{with .metadata}}{{keys . | sortAlpha}}{{else}}none{{end}}",
			want:       "[labels]|[labels]|[annotations labels]|none",
		},
		{name: "index works on labels", golang: true, generators: "{clusters: {selector: {matchLabels: {env: prod}}}}",
			show: `{{index .metadata.labels "env"}}`, want: "prod"},
		{name: "hasKey fails on labels", golang: true, generators: "{clusters: {selector: {matchLabels: {env: prod}}}}",
			show: `{{hasKey .metadata.labels "env"}}`, err: "map[string]string"},
		{name: "dig fails on labels", golang: true, generators: "{clusters: {selector: {matchLabels: {env: prod}}}}",
			show: `{{dig "labels" "env" "" .metadata}}`, err: "map[string]string"},
		{
			name:       "In",
			generators: "{clusters: {selector: {matchExpressions: [{key: env, operator: In, values: [dev, prod]}]}}}",
			show:       "{{name}}",
			want:       "Lima_1|oslo",
		},
		{
			name:       "NotIn accepts absent labels",
			generators: "{clusters: {selector: {matchExpressions: [{key: env, operator: NotIn, values: [dev]}]}}}",
			show:       "{{name}}",
			want:       "bare|oslo",
		},
		{name: "Exists", generators: "{clusters: {selector: {matchExpressions: [{key: gpu, operator: Exists}]}}}",
			show: "{{name}}", want: "Lima_1"},
		{name: "DoesNotExist", generators: "{clusters: {selector: {matchExpressions: [{key: env, operator: DoesNotExist}]}}}",
			show: "{{name}}", want: "bare"},
		{
			name:       "labels and expressions are ANDed",
			generators: "{clusters: {selector: {matchLabels: {env: prod}, matchExpressions: [{key: gpu, operator: Exists}]}}}",
			warning:    "gives no parameters",
		},
		{name: "an empty selector keeps in-cluster", generators: "{clusters: {selector: {matchLabels: {}}}}",
			show: "{{name}}", want: "Lima_1|bare|oslo|in-cluster"},
		{
			name:       "the secret type is overwritten, and drops in-cluster",
			generators: "{clusters: {selector: {matchLabels: {argocd.argoproj.io/secret-type: other}}}}",
			show:       "{{name}}",
			want:       "Lima_1|bare|oslo",
		},
		{name: "values must be label values", generators: "{clusters: {selector: {matchLabels: {env: 'a b'}}}}",
			err: `invalid value "a b"`},
		{
			name:       "a Secret for the local server",
			change:     only(Cluster{Name: "home", Server: argocd.InClusterServer}),
			generators: "{clusters: {}}",
			show:       "{{name}}",
			want:       "home",
		},
		{
			name:       "equal names collapse",
			change:     only(Cluster{Name: "a", Server: "x"}, Cluster{Name: "a", Server: "y"}),
			generators: "{clusters: {}}",
			show:       "{{name}}",
			want:       "a|in-cluster",
			warning:    `several clusters are named "a"`,
		},
		{
			name:       "no registry",
			change:     func(o *Options) { o.Clusters, o.HasRegistry = nil, false },
			generators: "{clusters: {}}",
			show:       "{{name}}",
			want:       "in-cluster",
			warning:    "no cluster registry was given",
		},
		{
			name:       "legacy values do not see each other",
			generators: "{clusters: {selector: {matchLabels: {env: prod}}, values: {a: '{{name}}', b: '{{values.a}}'}}}",
			show:       "{{values.a}} {{values.b}}",
			want:       "oslo {{values.a}}",
		},
		{
			name:       "Go values do not see each other",
			golang:     true,
			generators: "{clusters: {selector: {matchLabels: {env: prod}}, values: {a: '{{.name}}', b: '{{.values.a}}'}}}",
			show:       "{{.values.a}} {{.values.b}}",
			want:       "oslo <no value>",
		},
		{
			name:       "a bad value",
			golang:     true,
			generators: "{clusters: {selector: {matchLabels: {env: prod}}, values: {a: '{{fail .name}}'}}}",
			err:        "generators[0].clusters: cluster oslo: values.a:",
		},
		{name: "flatList", golang: true, generators: "{clusters: {flatList: true, values: {a: '{{.name}}'}}}",
			show: "{{range .clusters}}{{.values.a}},{{end}}", want: "Lima_1,bare,oslo,in-cluster,"},
		{name: "flatList of none", golang: true, generators: "{clusters: {flatList: true, selector: {matchLabels: {a: b}}}}",
			show: "{{toJson .}}", want: `{"clusters":null}`},
		{name: "legacy flatList", generators: "{clusters: {flatList: true}}",
			show: "{{clusters}}", want: "{{clusters}}", warning: "only a Go template"},
	})
}
