package expand

import "testing"

func TestMatrix(t *testing.T) {
	runRowCases(t, nil, []rowCase{
		{
			name:       "pairs",
			generators: "{matrix: {generators: [{list: {elements: [{a: p}, {a: q}]}}, {list: {elements: [{b: r}, {b: s}]}}]}}",
			show:       "{{a}}{{b}}",
			want:       "pr|ps|qr|qs",
		},
		{name: "one child", generators: "{matrix: {generators: [{list: {elements: [{a: p}, {a: q}]}}]}}",
			err: "exactly two"},
		{
			name: "three children",
			generators: "{matrix: {generators: [{list: {elements: [{a: p}, {a: q}]}}, {list: {elements: [{a: p}, {a: q}]}}, " +
				"{list: {elements: [{a: p}, {a: q}]}}]}}",
			err: "exactly two",
		},
		{
			name:       "two generators in a child",
			generators: "{matrix: {generators: [{list: {elements: [{a: p}, {a: q}]}}, {list: {}, clusters: {}}]}}",
			err:        "more than one generator",
		},
		{
			name:       "an empty first child",
			generators: "{matrix: {generators: [{list: {elements: []}}, {list: {elements: [{a: p}, {a: q}]}}]}}",
			warning:    "matrix.generators[0].list gives no parameters",
		},
		{
			name:       "an empty second child",
			generators: "{matrix: {generators: [{list: {elements: [{a: p}, {a: q}]}}, {list: {elements: []}}]}}",
			warning:    "matrix.generators[1].list gives no parameters",
		},
		{
			name: "too deep",
			generators: "{matrix: {generators: [{matrix: {generators: [{matrix: {generators: [" +
				"{list: {elements: [{a: p}, {a: q}]}}, {list: {elements: [{a: p}, {a: q}]}}]}}, " +
				"{list: {elements: [{a: p}, {a: q}]}}]}}, {list: {elements: [{a: p}, {a: q}]}}]}}",
			err: "nested too deeply",
		},
		{
			name: "the cluster selector is rendered",
			generators: "{matrix: {generators: [{list: {elements: [{e: prod}, {e: dev}, {e: none}]}}, " +
				"{clusters: {selector: {matchLabels: {env: '{{e}}'}}}}]}}",
			show: "{{e}} {{name}}",
			want: "prod oslo|dev Lima_1",
		},
		{
			name: "its own post selector is not",
			generators: "{matrix: {generators: [{list: {elements: [{a: p}, {a: q}]}}, " +
				"{list: {elements: [{b: p}]}, selector: {matchLabels: {b: '{{a}}'}}}]}}",
			warning: "compared as it is written",
		},
		{
			name: "a deeper post selector is",
			generators: "{matrix: {generators: [{list: {elements: [{a: p}, {a: q}]}}, {matrix: {generators: [" +
				"{list: {elements: [{b: p}]}, selector: {matchLabels: {b: '{{a}}'}}}, {list: {elements: [{c: r}]}}]}}]}}",
			show: "{{a}}{{b}}{{c}}",
			want: "ppr",
		},
		{
			name:   "an error names the first row",
			golang: true,
			generators: "{matrix: {generators: [{list: {elements: [{a: p}, {a: q}]}}, " +
				"{list: {elements: [{b: '{{fail .a}}'}]}}]}}",
			err: "(for elements[0])",
		},
		{
			name:       "an empty first row renders nothing",
			golang:     true,
			generators: "{matrix: {generators: [{list: {elements: [{}, {a: p}]}}, {list: {elements: [{b: '{{.a}}'}]}}]}}",
			show:       "{{.b}}",
			want:       "{{.a}}|p",
		},
		{
			name:       "nulls in the second child are dropped",
			golang:     true,
			generators: "{matrix: {generators: [{list: {elements: [{a: p}]}}, {list: {elements: [{b: null}]}}]}}",
			show:       "{{toJson .}}",
			want:       `{"a":"p"}`,
		},
		{
			name:       "legacy accepts equal values",
			generators: "{matrix: {generators: [{list: {elements: [{a: p}]}}, {list: {elements: [{a: p}]}}]}}",
			show:       "{{a}}",
			want:       "p",
		},
		{
			name:       "legacy conflict",
			generators: "{matrix: {generators: [{list: {elements: [{a: p}]}}, {list: {elements: [{a: p}, {a: q}]}}]}}",
			err:        "elements[0] with elements[1]: duplicate key `a`",
		},
		{
			name:       "legacy stringifies",
			generators: "{matrix: {generators: [{list: {elementsYaml: '[{b: 3}]'}}, {list: {elements: [{a: p}]}}]}}",
			show:       "{{b}}",
			want:       "3",
		},
		{
			name:   "the first child wins deeply",
			golang: true,
			generators: "{matrix: {generators: [{list: {elements: [{m: {a: '', b: false, c: null, d: [1]}}]}}, " +
				"{list: {elements: [{m: {a: x, b: true, c: x, d: [2, 3], e: x}}]}}]}}",
			show: "{{toJson .}}",
			want: `{"m":{"a":"","b":false,"c":null,"d":[1],"e":"x"}}`,
		},
		{
			name:   "pairs do not leak into each other",
			golang: true,
			generators: "{matrix: {generators: [{list: {elements: [{m: {a: 1}}, {m: {b: 2}}]}}, " +
				"{list: {elements: [{m: {c: 3}}]}}]}}",
			show: "{{toJson .m}}",
			want: `{"a":1,"c":3}|{"b":2,"c":3}`,
		},
		{
			name:   "values see one row or the other",
			golang: true,
			generators: "{matrix: {generators: [{list: {elements: [{a: p}]}}, " +
				"{clusters: {selector: {matchLabels: {env: prod}}, " +
				"values: {u: '{{.a}}', v: '{{.name}}', w: '{{.a}}-{{.name}}'}}}]}}",
			show: "{{.values.u}} {{.values.v}} {{.values.w}}",
			want: "p oslo <no value>-oslo",
		},
		{
			name: "legacy values mix",
			generators: "{matrix: {generators: [{list: {elements: [{a: p}]}}, " +
				"{clusters: {selector: {matchLabels: {env: prod}}, values: {w: '{{a}}-{{name}}'}}}]}}",
			show: "{{values.w}}",
			want: "p-oslo",
		},
		{
			name:   "the outer pass consumes all but values",
			golang: true,
			generators: "{matrix: {generators: [{list: {elements: [{a: p}]}}, {matrix: {generators: [" +
				"{clusters: {selector: {matchLabels: {env: prod}}, values: {v: '{{.name}}'}}}, " +
				"{list: {elements: [{b: '{{.a}} {{.name}}'}]}}]}}]}}",
			show: "{{.values.v}} {{.b}}",
			want: "oslo p <no value>",
		},
		{
			name:       "list values over cluster values",
			golang:     true,
			generators: "{matrix: {generators: [{list: {elements: [{values: {a: p}}]}}, {clusters: {values: {b: q}}}]}}",
			err:        "panics",
		},
		{
			name:   "cluster values over list values",
			golang: true,
			generators: "{matrix: {generators: [{clusters: {selector: {matchLabels: {env: prod}}, values: {b: q}}}, " +
				"{list: {elements: [{values: {a: p}}]}}]}}",
			show: "{{toJson .values}}",
			want: `{"a":"p","b":"q"}`,
		},
		{
			name:       "at the limit",
			change:     func(o *Options) { o.MaxApplications = 4 },
			generators: "{matrix: {generators: [{list: {elements: [{a: p}, {a: q}]}}, {list: {elements: [{b: r}, {b: s}]}}]}}",
			show:       "{{a}}",
			want:       "p|p|q|q",
		},
		{
			name:       "past the limit",
			change:     func(o *Options) { o.MaxApplications = 3 },
			generators: "{matrix: {generators: [{list: {elements: [{a: p}, {a: q}]}}, {list: {elements: [{b: r}, {b: s}]}}]}}",
			err:        "the limit is 3",
		},
	})
}

func TestMerge(t *testing.T) {
	runRowCases(t, nil, []rowCase{
		{
			name: "the last wins, and unmatched rows vanish",
			generators: "{merge: {mergeKeys: [a], generators: [{list: {elements: [{a: p, b: u}, {a: q, b: u}]}}, " +
				"{list: {elements: [{a: p, b: v, c: v}, {a: z}]}}, {list: {elements: [{a: p, b: w}]}}]}}",
			show: "{{a}}{{b}}{{c}}",
			want: "pwv|qu{{c}}",
		},
		{name: "one child", generators: "{merge: {mergeKeys: [a], generators: [{list: {elements: [{a: p}, {a: q}]}}]}}",
			err: "at least two"},
		{
			name: "no keys",
			generators: "{merge: {mergeKeys: [], generators: [{list: {elements: [{a: p}, {a: q}]}}, " +
				"{list: {elements: [{a: p}, {a: q}]}}]}}",
			err: "no merge keys",
		},
		{
			name: "children do not template each other",
			generators: "{merge: {mergeKeys: [a], generators: [{list: {elements: [{a: p}]}}, " +
				"{list: {elements: [{a: p, b: '{{a}}'}]}}]}}",
			show: "{{b}}",
			want: "{{a}}",
		},
		{
			name: "repeated in the base",
			generators: "{merge: {mergeKeys: [a], generators: [{list: {elements: [{a: p}, {a: p}]}}, " +
				"{list: {elements: [{a: p}, {a: q}]}}]}}",
			err: `duplicate key {"a":"p"} in elements[0] and elements[1]`,
		},
		{
			name: "repeated later",
			generators: "{merge: {mergeKeys: [a], generators: [{list: {elements: [{a: p}, {a: q}]}}, " +
				"{list: {elements: [{a: z}, {a: z}]}}]}}",
			err: "merge.generators[1]: duplicate key",
		},
		{
			name:   "keys compare as JSON",
			golang: true,
			generators: "{merge: {mergeKeys: [a], generators: [{list: {elements: [{a: 1}, {a: '1'}]}}, " +
				"{list: {elements: [{a: 1.0, b: x}]}}]}}",
			show: "{{toJson .}}",
			want: `{"a":1,"b":"x"}|{"a":"1"}`,
		},
		{
			name:       "absent keys match",
			generators: "{merge: {mergeKeys: [k], generators: [{list: {elements: [{a: p}]}}, {list: {elements: [{a: q}]}}]}}",
			show:       "{{a}}",
			want:       "q",
			warning:    "counts as null",
		},
		{
			name: "legacy dotted keys",
			generators: "{merge: {mergeKeys: [values.k], generators: [{list: {elements: [{values: {k: p}}, " +
				"{values: {k: q}}]}}, {list: {elements: [{values: {k: q}, b: r}]}}]}}",
			show: "{{b}}",
			want: "{{b}}|r",
		},
		{
			name:   "Go dotted keys",
			golang: true,
			generators: "{merge: {mergeKeys: [values.k], generators: [{list: {elements: [{values: {k: p}}, " +
				"{values: {k: q}}]}}, {list: {elements: [{a: p}, {a: q}]}}]}}",
			err: "dotted keys do not reach",
		},
		{
			name:   "deep",
			golang: true,
			generators: "{merge: {mergeKeys: [k], generators: [{list: {elements: [{k: 1, m: {a: x, b: true, c: x, d: [1, 2], " +
				"e: x}}]}}, {list: {elements: [{k: 1, m: {a: '', b: false, c: null, d: []}}]}}]}}",
			show: "{{toJson .m}}",
			want: `{"a":"","b":false,"c":null,"d":[],"e":"x"}`,
		},
		{
			name:   "list values over cluster values",
			golang: true,
			generators: "{merge: {mergeKeys: [name], generators: [{clusters: {values: {b: q}}}, " +
				"{list: {elements: [{name: oslo, values: {b: p}}]}}]}}",
			err: "elements[0] over cluster oslo: cannot merge the two values of `values`",
		},
		{
			name:   "one row of a matrix",
			golang: true,
			generators: "{merge: {mergeKeys: [a], generators: [{matrix: {generators: [{list: {elements: [{m: {v: old}}]}}, " +
				"{list: {elements: [{a: p}, {a: q}]}}]}}, {list: {elements: [{a: p, m: {v: new}}]}}]}}",
			show: "{{.m.v}}",
			want: "new|old",
		},
		{
			name: "inside a matrix",
			generators: "{matrix: {generators: [{list: {elements: [{c: r}]}}, {merge: {mergeKeys: [a], generators: [" +
				"{list: {elements: [{a: p}, {a: q}]}}, {list: {elements: [{a: q, b: '{{c}}'}]}}]}}]}}",
			show: "{{a}}{{b}}",
			want: "p{{b}}|qr",
		},
	})
}
