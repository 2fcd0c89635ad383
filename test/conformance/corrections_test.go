package conformance

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/yaml"

	"fleetgen/internal/pkl/typegen/builtin"
	"fleetgen/internal/testenv/apiserver"
)

// survey and field are the output of testdata/fields.pkl.
type survey struct {
	EmptyCollections []string
	Fields           []field
}

type field struct {
	ID, Kind, Pointer    string
	IsBlank              bool
	WhenUnset, WhenEmpty string
}

func surveySamples(t *testing.T) survey {
	t.Helper()
	var result survey
	if err := json.Unmarshal(pkl(t, "eval", "-f", "json", "testdata/fields.pkl"), &result); err != nil {
		t.Fatal(err)
	}
	return result
}

// checkCorrections takes each corrected field out of every sample that has it,
// and expects Pkl and the server to agree on the result.
func checkCorrections(t *testing.T, server *apiserver.Server, samples map[string][]byte, fields []field) {
	byKind := map[string][]byte{}
	for _, manifest := range samples {
		byKind[decode(t, manifest).GetKind()] = manifest
	}
	each := func(ids []string, check func(field)) {
		for _, id := range ids {
			if !slices.ContainsFunc(fields, func(f field) bool { return f.ID == id }) {
				t.Errorf("no sample sets %s", id)
			}
		}
		for _, f := range fields {
			if slices.Contains(ids, f.ID) {
				check(f)
			}
		}
	}
	const remove, empty = `[{"op": "remove", "path": %q}]`, `[{"op": "replace", "path": %q, "value": []}]`
	verdict := func(f field, patch string) error {
		return server.Validate(t.Context(), patched(t, byKind[f.Kind], fmt.Sprintf(patch, f.Pointer)))
	}
	bothRefuse := func(f field, patch, pklSays string) {
		want := "missing required field `" + f.ID[strings.LastIndex(f.ID, ".")+1:] + "`"
		if err := verdict(f, patch); !apierrors.IsInvalid(err) || pklSays != want {
			t.Errorf("%s in %s: the server says %v; Pkl says %q", f.ID, f.Kind, err, pklSays)
		}
	}

	known := builtin.KnownCorrections()
	each(slices.Concat(known.Required, known.NonEmpty), func(f field) { bothRefuse(f, remove, f.WhenUnset) })
	each(known.NonEmpty, func(f field) { bothRefuse(f, empty, f.WhenEmpty) })
	each(known.Optional, func(f field) {
		if err := verdict(f, remove); err != nil || f.WhenUnset != "" {
			t.Errorf("%s in %s: the server says %v; Pkl says %q", f.ID, f.Kind, err, f.WhenUnset)
		}
	})
	for _, id := range known.Blankable {
		if !slices.ContainsFunc(fields, func(f field) bool { return f.ID == id && f.IsBlank }) {
			t.Errorf(`no sample sets %s to ""`, id)
		}
	}
}

func patched(t *testing.T, manifest []byte, patch string) []byte {
	t.Helper()
	operations, err := jsonpatch.DecodePatch([]byte(patch))
	if err == nil {
		manifest, err = yaml.YAMLToJSON(manifest)
	}
	if err == nil {
		manifest, err = operations.Apply(manifest)
	}
	if err != nil {
		t.Fatalf("%s: %v", patch, err)
	}
	return manifest
}
