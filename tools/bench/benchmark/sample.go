package benchmark

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// sampleSize keeps `pkl eval -m` to about a second. It is prime, so that a sample does not stay in one env or cluster.
const sampleSize = 11

// sampleOf picks leaves at even distances.
func sampleOf(leaves []leaf) (sample []leaf) {
	count := min(sampleSize, len(leaves))
	for i := range count {
		sample = append(sample, leaves[i*len(leaves)/count])
	}
	return sample
}

// renderWithPkl gives the files of a project's leaves, without fleetgen.
func (w workspace) renderWithPkl(ctx context.Context, dir string, leaves []leaf) (files, error) {
	target, err := os.MkdirTemp(w.store, "pkl")
	if err != nil {
		return nil, err
	}
	eval := command{"pkl", "eval", "-m", filepath.Join(target, "out")}
	for _, leaf := range leaves {
		eval = append(eval, filepath.Join("fleet", leaf.path(), "fleet.pkl"))
	}
	if err := w.run(ctx, dir, eval, nil); err != nil {
		return nil, err
	}
	return workspace{dir: target}.readOut()
}

// include expects the sample's files byte for byte, and no others in its leaves' folders.
func (f files) include(sample files) error {
	if len(sample) == 0 {
		return errors.New("the sample is empty")
	}
	got := f.byFolder()
	for folder, want := range sample.byFolder() {
		if len(got[folder]) > len(want) && !strings.HasPrefix(folder, applicationsDir) {
			return fmt.Errorf("out/%s has %v, which is more than Pkl gives", folder, slices.Sorted(maps.Keys(got[folder])))
		}
		for name, content := range want {
			if f[name] != content {
				return fmt.Errorf("out/%s is missing or differs from Pkl's", name)
			}
		}
	}
	return nil
}

// expected is a text in a file of out/.
type expected struct{ file, text string }

func (f files) contain(all ...expected) error {
	for _, want := range all {
		if !strings.Contains(f[want.file], want.text) {
			return fmt.Errorf("out/%s is missing or lacks %q:\n%s", want.file, want.text, f[want.file])
		}
	}
	return nil
}

func (f files) byFolder() map[string]files {
	folders := map[string]files{}
	for name, content := range f {
		folder := path.Dir(name)
		if folders[folder] == nil {
			folders[folder] = files{}
		}
		folders[folder][name] = content
	}
	return folders
}
