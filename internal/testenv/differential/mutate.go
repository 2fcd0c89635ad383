// Package differential holds an offline judge of objects against a real API server, on mutants of valid objects.
package differential

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

// Mutant is a seed with one change.
type Mutant struct {
	Object manifest.Object
	// Change names the seed and says what was done to it. It is empty for a seed as it was given.
	Change string
	// Field is where.
	Field fieldpath.Path
}

// ReadSeeds returns the objects in the files that match a pattern.
func ReadSeeds(t testing.TB, pattern string) (seeds []manifest.Object) {
	t.Helper()
	files, err := filepath.Glob(pattern)
	if err != nil || len(files) == 0 {
		t.Fatalf("no file matches %s: %v", pattern, err)
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		objects, err := manifest.Parse(data)
		if err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		seeds = append(seeds, objects...)
	}
	return seeds
}

// site is one value within a seed.
type site struct {
	seed  manifest.Object
	path  fieldpath.Path
	value manifest.Value
}

// Mutants returns the seeds themselves, and then up to count different mutants, spread evenly over all their fields.
// The same arguments give the same mutants. It knows nothing of any kind, and leaves alone
// what decides where an object is sent: apiVersion, kind and metadata.namespace.
func Mutants(seeds []manifest.Object, count int, randomSeed uint64) (mutants []Mutant) {
	m := mutator{random: rand.New(rand.NewPCG(randomSeed, 0)), byName: map[string][]manifest.Value{}}
	var sites []site
	seen := map[string]bool{}
	for _, seed := range seeds {
		mutants = append(mutants, Mutant{Object: seed})
		seen[asJSON(seed.Fields)] = true
		sites = appendSites(sites, site{seed: seed, value: seed.Fields})
	}
	for _, s := range sites {
		m.byName[nameOf(s.path)] = append(m.byName[nameOf(s.path)], s.value)
	}
	m.random.Shuffle(len(sites), func(i, j int) { sites[i], sites[j] = sites[j], sites[i] })
	const triesPerMutant = 10
	for try := 0; len(mutants) < len(seeds)+count && try < count*triesPerMutant; try++ {
		s := sites[try%len(sites)]
		value, change := m.mutate(s)
		object, _ := manifest.ObjectOf(replaced(s.seed.Fields, s.path, value))
		if text := asJSON(object.Fields); !seen[text] && object.ID.Namespace == s.seed.ID.Namespace {
			seen[text] = true
			mutants = append(mutants, Mutant{object, fmt.Sprintf("%s: %s: %s", s.seed.ID, s.path, change), s.path})
		}
	}
	return mutants
}

func appendSites(sites []site, parent site) []site {
	add := func(step fieldpath.Step, value manifest.Value) {
		child := site{parent.seed, parent.path.Child(step), value}
		if !slices.Contains([]string{"apiVersion", "kind", "metadata.namespace"}, child.path.String()) {
			sites = appendSites(append(sites, child), child)
		}
	}
	fields := manifest.MapAt(parent.value)
	for _, key := range manifest.Keys(fields) {
		add(fieldpath.Step{Kind: fieldpath.Key, Key: key}, fields[key])
	}
	for i, entry := range manifest.ListAt(parent.value) {
		add(fieldpath.Step{Kind: fieldpath.Index, Index: i}, entry)
	}
	return sites
}

// nameOf is the last key of a path, with [] for each index after it. Values of one name are likely to be of one type.
func nameOf(path fieldpath.Path) string {
	last := len(path) - 1
	if path[last].Kind == fieldpath.Index {
		return nameOf(path[:last]) + "[]"
	}
	return path[last].Key
}

// removal stands for no value at all.
type removal struct{}

// replaced returns root with another value at path. It changes nothing in place.
func replaced(root manifest.Value, path fieldpath.Path, value manifest.Value) manifest.Value {
	if len(path) == 0 {
		return value
	}
	step := path[0]
	_, remove := value.(removal)
	remove = remove && len(path) == 1
	if step.Kind == fieldpath.Index {
		entries := slices.Clone(manifest.ListAt(root))
		if remove {
			return slices.Delete(entries, step.Index, step.Index+1)
		}
		entries[step.Index] = replaced(entries[step.Index], path[1:], value)
		return entries
	}
	fields := maps.Clone(manifest.MapAt(root))
	fields[step.Key] = replaced(fields[step.Key], path[1:], value)
	if remove {
		delete(fields, step.Key)
	}
	return fields
}

func asJSON(value manifest.Value) string {
	data, _ := json.Marshal(value) // a manifest's values always can be
	return string(data)
}
