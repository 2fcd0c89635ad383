package factor

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/testenv"
)

type list = []manifest.Value

func objectOf(apiVersion, kind, name string, rest fields) manifest.Object {
	rest["apiVersion"], rest["kind"], rest["metadata"] = apiVersion, kind, fields{"name": name}
	object, _ := manifest.ObjectOf(rest)
	return object
}

func TestAwkwardStringsStayText(t *testing.T) {
	data, err := os.ReadFile(testenv.Shared(t, "awkward-strings.json"))
	must(t, err)
	var texts []string
	must(t, json.Unmarshal(data, &texts))
	var instances []Instance
	for _, env := range []string{"dev", "prod"} {
		byKey, byNumber, items := fields{}, fields{}, list{}
		for i, text := range append(texts, pklLookalikes()...) {
			byKey[text] = text
			variants := []string{text + " " + env, env + "\n" + text + "\n" + text, text + "\nx\n" + env + "/" + text + "\n"}
			for j, variant := range variants {
				byNumber[fmt.Sprint(i, "-", j)] = variant
			}
			items = append(items, text, fields{"name": text})
		}
		instances = append(instances, Instance{tree.ID{App: "text", Env: env, Cluster: "c"}, []manifest.Object{
			objectOf("v1", "ConfigMap", "keys", fields{"data": byKey}),
			objectOf("v1", "ConfigMap", "values", fields{"data": byNumber}),
			objectOf("example.com/v1", "Widget", "w", fields{"spec": byKey, "items": items}),
		}})
	}
	prove(t, instances, factored(t, instances))
}

func TestThirdPartyManifestsRoundTrip(t *testing.T) {
	var instances []Instance
	must(t, filepath.WalkDir(testenv.Shared(t, "argocd/upstream"), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".yaml" || filepath.Base(path) == "kustomization.yaml" {
			return err
		}
		data, err := os.ReadFile(path)
		// Chart templates are not YAML, and values files hold no objects.
		if objects, invalid := manifest.Parse(data); invalid == nil && len(objects) > 0 {
			leaf := tree.ID{App: strings.ToLower(objects[0].ID.Kind), Env: "e", Cluster: fmt.Sprint("c", len(instances))}
			instances = append(instances, Instance{leaf, objects})
		}
		return err
	}))
	if len(instances) < 30 {
		t.Fatalf("only %d files were read", len(instances))
	}
	result := factored(t, instances)
	prove(t, instances, result)
	for _, untyped := range result.Untyped {
		if !strings.HasPrefix(untyped.Reason, "there is no type for") {
			t.Errorf("%s should be typed: %s", untyped.ID, untyped.Reason)
		}
	}
}

// At this depth little fits within the formatter's width.
func TestDeepNesting(t *testing.T) {
	var instances []Instance
	for _, env := range []string{"dev", "prod"} {
		var value manifest.Value = true
		for range 35 {
			value = fields{
				"next":  value,
				env:     list{},
				"a.b":   fields{},
				"huge":  json.Number("123456789012345678901234567890"),
				"named": list{fields{"name": env, "n": len(env) > 3}, fields{"name": "a == b", "n": len(env) > 3}},
				"unnamed": list{
					fields{"n": len(env) > 3},
				},
				"words": list{env, json.Number("-1"), json.Number("123456789012345678901234567890")},
			}
		}
		instances = append(
			instances,
			Instance{
				tree.ID{App: "deep", Env: env, Cluster: "c"},
				[]manifest.Object{objectOf("a.io/v1", "A", "a", fields{"spec": value})},
			},
		)
	}
	prove(t, instances, factored(t, instances))
}
