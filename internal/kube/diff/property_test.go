package diff

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/testenv/property"
)

func drawValue(t *rapid.T, depth int) any {
	switch shape := rapid.IntRange(0, 3).Draw(t, "shape"); {
	case depth == 0 || shape == 0:
		return rapid.SampledFrom([]any{nil, true, 1, 2, 1.5, "1", "", "a", "b", "TCP", "Secret"}).Draw(t, "scalar")
	case shape == 1:
		list := []any{}
		for range rapid.IntRange(0, 4).Draw(t, "length") {
			list = append(list, drawValue(t, depth-1))
		}
		return list
	}
	fields := map[string]any{}
	names := rapid.SampledFrom([]string{"name", "port", "protocol", "ports", "kind", "data"})
	for _, key := range rapid.SliceOfN(names, 0, 3).Draw(t, "keys") {
		fields[key] = drawValue(t, depth-1)
	}
	return fields
}

// nudge copies a value with one small edit, which may change nothing.
func nudge(t *rapid.T, value any) any {
	edit := rapid.IntRange(0, 3).Draw(t, "edit")
	if fields, _ := value.(map[string]any); len(fields) > 0 {
		fields = maps.Clone(fields)
		key := rapid.SampledFrom(slices.Sorted(maps.Keys(fields))).Draw(t, "key")
		if fields[key] = nudge(t, fields[key]); edit == 3 {
			delete(fields, key)
		}
		return fields
	}
	list, _ := value.([]any)
	if len(list) == 0 {
		return drawValue(t, 1)
	}
	list = slices.Clone(list)
	i := rapid.IntRange(0, len(list)-1).Draw(t, "index")
	switch edit {
	case 0:
		return rapid.Permutation(list).Draw(t, "order")
	case 1:
		return append(list, list[i])
	}
	list[i] = nudge(t, list[i])
	return list
}

func TestEmptyExactlyWhenEqual(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		for range 10 {
			kind := rapid.SampledFrom([]string{"Service", "Secret", "Thing"}).Draw(t, "kind")
			var before any = map[string]any{"ports": []any{drawValue(t, 3), drawValue(t, 3), drawValue(t, 2)}}
			after := rapid.SampledFrom([]any{nudge(t, before), before, drawValue(t, 3)}).Draw(t, "after")
			whole := func(spec any) any { return map[string]any{"apiVersion": "v1", "kind": kind, "spec": spec} }
			asYAML, err := yaml.Marshal(whole(after))
			if err != nil {
				t.Fatal(err)
			}
			result := compare(t, file("f.yaml", asJSON(whole(before)), string(asYAML)))
			if result.Empty() != reflect.DeepEqual(before, after) {
				t.Fatalf("%s → %s gave %q", asJSON(before), asJSON(after), describe(result))
			}
		}
	})
}

func TestSecretValuesNeverShow(t *testing.T) {
	bodies := []string{
		`"data": {"k": "@"}`, `"stringData": {"k": "@\n@", "image": "@:1"}`, `"data": "@"`, `"data": [{"name": "@"}]`,
		`"stringData": {"k": {"@": ["@"]}}`, `"data": {"k": *@}`, `"data": {"k": !!int @}`, `"data": {"k": "@", "k": "@"}`,
		`"data": {["@"]: 1}`, `"data": null`,
		`"metadata": {"annotations": {"` + argocd.LastAppliedAnnotation + `": "{\"data\": \"@\"}"}}`,
	}
	settings := []func(body string) string{
		func(body string) string { return `{"apiVersion": "v1", "kind": "Secret", ` + body + "}" },
		func(body string) string { return `{"kind": "Secret", ` + body + "}" },
		func(body string) string { return object("v1", "Thing", "") + "---\n{kind: Secret, " + body + "}" },
		func(body string) string {
			return object("v1", "List", "items: [{apiVersion: v1, kind: Secret, "+body+"}]")
		},
		func(body string) string { return object("v1", "SecretList", "items: [{"+body+"}]") },
		func(body string) string { return object("v1", "Thing", "extra: [{kind: Secret, "+body+"}]") },
		func(body string) string { return object("v1", "Thing", "values: |\n  kind: Secret\n  "+body) },
		func(string) string { return "" },
	}
	property.Check(t, func(t *rapid.T) {
		for range 20 {
			var values, sides [2]string
			setting := rapid.SampledFrom(settings).Draw(t, "setting")
			for i := range sides {
				if rapid.Bool().Draw(t, "moves") {
					setting = rapid.SampledFrom(settings).Draw(t, "setting")
				}
				values[i] = rapid.StringMatching(`Z[A-Z0-9]{8}`).Draw(t, "value")
				sides[i] = setting(strings.ReplaceAll(rapid.SampledFrom(bodies).Draw(t, "body"), "@", values[i]))
			}
			path := rapid.SampledFrom([]string{"f.yaml", "f.txt"}).Draw(t, "path")
			shown := fmt.Sprintf("%#v", compare(t, file(path, sides[0], sides[1])))
			if strings.Contains(shown, values[0]) || strings.Contains(shown, values[1]) {
				t.Fatalf("%q shows in %s", sides, shown)
			}
		}
	})
}
