package expand

import "testing"

func TestList(t *testing.T) {
	runRowCases(t, nil, []rowCase{
		{name: "passes elements through", golang: true, generators: "{list: {elements: [{a: {b: [1, true]}}]}}",
			show: "{{toJson .}}", want: `{"a":{"b":[1,true]}}`},
		{name: "numbers are floats", golang: true, generators: "{list: {elements: [{a: 1000000, b: 999999}]}}",
			show: "{{.a}} {{.b}} {{kindOf .a}}", want: "1e+06 999999 float64"},
		{name: "legacy values", generators: "{list: {elements: [{a: x, values: {b: z}}]}}",
			show: "{{a}} {{values.b}} {{values}}", want: "x z {{values}}"},
		{name: "legacy number", generators: "{list: {elements: [{a: x}, {a: 1}]}}",
			err: "generators[0].list: elements[1]: `a` must be a string, not a number"},
		{name: "legacy map", generators: "{list: {elements: [{a: {b: c}}]}}",
			err: "`a` must be a string, not a map"},
		{name: "legacy null", generators: "{list: {elements: [{a: null}]}}",
			err: "`a` must be a string, not null"},
		{name: "legacy values that are no map", generators: "{list: {elements: [{values: x}]}}",
			err: "`values` must be a map"},
		{name: "legacy values that are no strings", generators: "{list: {elements: [{values: {a: true}}]}}",
			err: "`values.a` must be a string"},
		{name: "element that is no map", generators: "{list: {elements: [x]}}",
			err: "elements[0] must be a map"},
		{
			name:       "elementsYaml is appended as it is",
			generators: `{list: {elementsYaml: "[{a: z, b: 1, c: {d: e}}]", elements: [{a: x}]}}`,
			show:       "{{a}}{{b}}{{c.d}}",
			want:       "x{{b}}{{c.d}}|z{{b}}{{c.d}}",
		},
		{name: "elementsYaml alone", golang: true, generators: `{list: {elementsYaml: "- a: no"}}`,
			show: "{{toJson .}}", want: `{"a":false}`},
		{name: "elementsYaml that is a map", generators: `{list: {elementsYaml: "a: b"}}`,
			err: "elementsYaml must hold a list"},
		{name: "elementsYaml of strings", generators: `{list: {elementsYaml: "[a]"}}`,
			err: "elementsYaml: item [0] must be a map"},
		{name: "elementsYaml that is no YAML", generators: `{list: {elementsYaml: "[a"}}`,
			err: "elementsYaml: line"},
		{name: "no elements", generators: "{list: {}}",
			warning: "generators[0].list gives no parameters"},
	})
}

func TestPostSelector(t *testing.T) {
	runRowCases(t, nil, []rowCase{
		{
			name:       "compares any value",
			generators: "{list: {elements: [{u: 'https://a'}, {u: b}]}, selector: {matchLabels: {u: 'https://a'}}}",
			show:       "{{u}}",
			want:       "https://a",
		},
		{
			name:   "flattens and stringifies",
			golang: true,
			generators: "{list: {elements: [{a: {b: [1, 2000000]}, c: null}, {a: 1}]}, " +
				"selector: {matchLabels: {a.b.1: '2e+06', c: '<nil>'}}}",
			show: "{{len .a.b}}",
			want: "2",
		},
		{
			name:       "flattens elementsYaml in legacy mode",
			generators: "{list: {elementsYaml: '[{id: a, b: {c: 1}}, {id: b}]'}, selector: {matchLabels: {b.c: '1'}}}",
			show:       "{{id}}",
			want:       "a",
		},
		{
			name:       "sees cluster labels",
			golang:     true,
			generators: "{clusters: {}, selector: {matchLabels: {metadata.labels.env: prod}}}",
			show:       "{{.name}}",
			want:       "oslo",
		},
		{
			name:       "keeps in-cluster",
			generators: "{clusters: {}, selector: {matchExpressions: [{key: metadata.labels.env, operator: DoesNotExist}]}}",
			show:       "{{name}}",
			want:       "bare|in-cluster",
		},
		{name: "empty", generators: "{list: {elements: [{a: x}]}, selector: {}}",
			show: "{{a}}", want: "x"},
		{
			name: "at any depth",
			generators: "{matrix: {generators: [{matrix: {generators: [{list: {elements: [{a: p}, {a: q}]}, " +
				"selector: {matchLabels: {a: q}}}, {list: {elements: [{b: r}]}}]}}, {list: {elements: [{c: s}]}}]}}",
			show: "{{a}}{{b}}{{c}}",
			want: "qrs",
		},
		{name: "invalid key", generators: "{list: {}, selector: {matchLabels: {'path[0]': a}}}",
			err: `generators[0].selector: invalid key "path[0]"`},
		{
			name:       "unknown operator",
			generators: "{list: {}, selector: {matchExpressions: [{key: a, operator: Gt, values: [b]}]}}",
			err:        `"Gt" is not a valid operator`,
		},
		{name: "In without values", generators: "{list: {}, selector: {matchExpressions: [{key: a, operator: In}]}}",
			err: "needs `values`"},
		{
			name:       "Exists with values",
			generators: "{list: {}, selector: {matchExpressions: [{key: a, operator: Exists, values: [b]}]}}",
			err:        "takes no `values`",
		},
	})
}

func TestMistakes(t *testing.T) {
	runRowCases(t, nil, []rowCase{
		{name: "scmProvider", generators: "{scmProvider: {}}",
			err: "generators[0]: the scmProvider generator needs a live service"},
		{name: "pullRequest", generators: "{pullRequest: {}}",
			err: "generators[0]: the pullRequest generator needs a live service"},
		{name: "plugin", generators: "{plugin: {}}",
			err: "generators[0]: the plugin generator needs a live service"},
		{name: "clusterDecisionResource", generators: "{clusterDecisionResource: {}}",
			err: "generators[0]: the clusterDecisionResource generator needs a live service"},
		{name: "behind an empty child", generators: "{matrix: {generators: [{list: {elements: []}}, {plugin: {}}]}}",
			err: "generators[0].matrix.generators[1]: the plugin"},
		{name: "unknown generator", generators: "{zebra: {}}",
			err: "unknown generator `zebra`"},
		{name: "misspelt generator", generators: "{lsit: {}}",
			err: "did you mean `list`?"},
		{name: "no generator", generators: "{selector: {}}",
			err: "holds no generator"},
		{name: "null generator", generators: "{clusters: null}",
			err: "write `clusters: {}`"},
		{name: "misspelt field", generators: "{clusters: {selector: {matchLabel: {a: b}}}}",
			err: "generators[0].clusters.selector has no field `matchLabel`; did you mean `matchLabels`?"},
		{name: "unknown field", generators: "{list: {elements: [{a: x}], zebra: 1}}",
			show: "{{a}}", want: "x", warning: "no field `zebra`"},
		{name: "unquoted label", generators: "{clusters: {selector: {matchLabels: {a: true}}}}",
			err: "matchLabels.a must be a string, not true or false; put it in quotes"},
		{name: "missing field", generators: "{git: {files: [{path: a}]}}",
			err: "needs `repoURL`"},
	})
}
