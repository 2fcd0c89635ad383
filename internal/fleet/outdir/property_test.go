package outdir

import (
	"errors"
	"maps"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fleetgen/internal/testenv/property"
)

// drawUnits draws a render in which names turn from files into folders, change case and change hands.
func drawUnits(t *rapid.T, owners []string) []Unit {
	var units []Unit
	holder := rapid.SampledFrom([]string{east, west, shop}).Draw(t, "holder")
	for _, owner := range owners {
		names := slices.Clone(rapid.SampledFrom([][]string{
			{"a.yaml"}, {"a.yaml", "b"}, {"A.yaml", "b/c.yaml"}, {"b/c/d.yaml"}, {}, nil,
		}).Draw(t, owner))
		if names == nil {
			continue
		}
		if owner == holder {
			names = append(names, "/_argocd/root.yaml")
		}
		for i := range names {
			names[i] += "=" + rapid.SampledFrom([]string{"1", "2", "3"}).Draw(t, "content")
		}
		units = append(units, leaf(owner, names...))
	}
	return units
}

// below returns the files of a snapshot that lie in a folder.
func below(tree map[string]string, folder string) map[string]string {
	files := maps.Clone(tree)
	maps.DeleteFunc(files, func(name, _ string) bool {
		return !strings.HasPrefix(name, folder+"/") || strings.HasSuffix(name, "/")
	})
	return files
}

func TestAnyHistoryConverges(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // one worker, so that a seed stops at the same step
	owners, tempDir, stopped := []string{east, west, shop}, t.TempDir, errors.New("stopped")
	property.Check(t, func(t *rapid.T) {
		out := tempDir()
		var want []string
		for _, name := range []string{"chat/OWNERS", shop + "/extra.yaml"} {
			if rapid.Bool().Draw(t, name) {
				put(t, out, name, "mine")
				want = append(want, name+"=mine")
			}
		}
		for range rapid.IntRange(2, 6).Draw(t, "runs") {
			selected := rapid.SliceOfNDistinct(rapid.SampledFrom(owners), 1, 3, rapid.ID).Draw(t, "selected")
			units, stepsLeft := drawUnits(t, selected), 40-rapid.IntRange(0, 40).Draw(t, "haste")
			before := snapshot(t, out)
			_, err := run(out, only(selected...), units, func() error {
				if stepsLeft--; stepsLeft < 0 {
					return stopped
				}
				return nil
			})
			after := snapshot(t, out)
			for _, owner := range owners {
				if !slices.Contains(selected, owner) {
					equal(t, below(after, owner), below(before, owner))
				}
			}
			switch {
			case err == nil:
				equal(t, render(t, out, only(selected...), units...).Clean(), true)
			case !errors.Is(err, stopped):
				wantError(t, err, "root.yaml", "but it belongs to")
				equal(t, after, before)
			}
		}
		units := drawUnits(t, owners)
		for _, change := range render(t, out, Scope{}, units...).Changes {
			if change.Edited || change.Adopted {
				t.Fatalf("the index lost track of %s", change.Path)
			}
		}
		for _, unit := range units {
			for _, file := range unit.Files {
				want = append(want, file.Path+"="+string(file.Data))
			}
		}
		holds(t, out, want...)
		equal(t, render(t, out, Scope{}, units...).Clean(), true)
	})
}
