package fix

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/sources"
	"fleetgen/internal/inspect/lint/sourcerules"
	"fleetgen/internal/pkl/edit"
)

// drafts are edited modules that together are known to render the baseline.
type drafts struct {
	fleet    *fleet.Fleet
	baseline fleet.Baseline
	disk     *sources.Index
	texts    map[string]string   // by path
	users    map[string][]string // by path: the leaves' modules that an edit there can reach
}

func newDrafts(f *fleet.Fleet, baseline fleet.Baseline) *drafts {
	return &drafts{
		fleet: f, baseline: baseline, disk: sources.New(f.Tree), texts: map[string]string{}, users: map[string][]string{},
	}
}

// step is an edit that is made whole or not at all.
type step struct {
	removals []sourcerules.Place
	fix      sourcerules.Fix // zero for an emptied block
	users    []string
}

func (s step) files() (paths []string) {
	for _, place := range s.removals {
		paths = append(paths, place.File)
	}
	if s.fix.Parent != "" {
		paths = append(paths, s.fix.Parent)
	}
	return paths
}

func (d *drafts) text(path string) string {
	return cmp.Or(d.texts[path], d.disk.Module(path).Text, sourcerules.NewLayer)
}

// take makes those of the steps that keep the render together, and returns them.
// It tries all at once, and halves what fails.
func (d *drafts) take(ctx context.Context, steps []step) (taken []step, _ error) {
	proven := d.texts
	for queue := [][]step{steps}; len(steps) > 0 && len(queue) > 0; {
		batch := queue[0]
		queue = queue[1:]
		texts, same := d.with(slices.Concat(taken, batch))
		if same {
			var err error
			if same, err = d.keepRender(ctx, texts, batch); err != nil {
				return nil, err
			}
		}
		if same {
			taken = append(taken, batch...)
			proven = texts
		} else if half := len(batch) / 2; half > 0 {
			queue = append([][]step{batch[:half], batch[half:]}, queue...)
		}
	}
	d.texts = proven
	for _, step := range taken {
		for _, path := range step.files() {
			d.users[path] = union(d.users[path], step.users)
		}
	}
	return taken, nil
}

// with returns all drafts after the steps, if these can be written.
func (d *drafts) with(steps []step) (texts map[string]string, written bool) {
	texts = maps.Clone(d.texts)
	var removals []sourcerules.Place
	for _, step := range steps {
		removals = append(removals, step.removals...)
		for _, path := range step.files() {
			texts[path] = d.text(path)
		}
	}
	// The last goes first, so that the others stay where they are.
	slices.SortFunc(removals, func(a, b sourcerules.Place) int { return cmp.Compare(b.Start, a.Start) })
	var err error
	for _, place := range removals {
		if texts[place.File], err = edit.RemoveAt(texts[place.File], place.Start); err != nil {
			break
		}
	}
	for _, step := range steps {
		if parent := step.fix.Parent; parent != "" && err == nil {
			texts[parent], err = step.fix.Raise(texts[parent])
		}
	}
	return texts, err == nil
}

// keepRender reports whether the texts render the baseline on every leaf that the steps can reach.
func (d *drafts) keepRender(ctx context.Context, texts map[string]string, steps []step) (bool, error) {
	var users [][]string
	for _, step := range steps {
		users = append(users, step.users)
	}
	trial := fleet.Trial{Sources: texts, Modules: union(users...)}
	unchanged := 0
	err := d.fleet.Try(ctx, d.baseline, trial, func(result fleet.TrialResult) {
		if result.Unchanged {
			unchanged++
		}
	})
	return unchanged == len(trial.Modules), err
}

func union(lists ...[]string) []string {
	all := slices.Concat(lists...)
	slices.Sort(all)
	return slices.Compact(all)
}
