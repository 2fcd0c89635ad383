package fix

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/author/change"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
)

const byteOrderMark = "\uFEFF"

// edits are the drafts as changes to the files.
func (d *drafts) edits() (edits []change.Edited) {
	idle := d.idleLayers()
	for _, path := range slices.Sorted(maps.Keys(d.texts)) {
		edited := change.Edited{Path: path, Old: d.disk.Module(path).Text, New: d.texts[path]}
		if idle[path] {
			edited.New = ""
		}
		if edited.Old != edited.New {
			edits = append(edits, edited)
		}
	}
	if !d.fleet.ShowSecrets {
		d.markSecrets(edits)
	}
	return edits
}

// markSecrets marks the files that have a line which may spell out a secret, and those to which it may have moved.
func (d *drafts) markSecrets(edits []change.Edited) {
	spellSecret := d.fleet.SecretLines()
	for i, edited := range edits {
		var lines problem.List
		for number, line := range strings.Split(edited.Old, "\n") {
			if strings.TrimSpace(line) != "" {
				lines = append(lines, problem.Problem{File: edited.Path, Line: number + 1, Source: line})
			}
		}
		if !spellSecret(lines) {
			continue
		}
		edits[i].Secret = true
		above := d.disk.Above(filepath.Dir(edited.Path))
		for j := range edits {
			edits[j].Secret = edits[j].Secret || slices.Contains(above, d.disk.Module(edits[j].Path))
		}
	}
}

// write applies the edits, and takes them back unless the whole fleet then renders the baseline from disk.
// A trial cannot show that, since it can neither delete a layer nor let a glob find a new one.
func write(ctx context.Context, f *fleet.Fleet, baseline fleet.Baseline, edits []change.Edited) error {
	set, err := changesOf(f, edits)
	if err != nil {
		return problem.WithOutcome(err, nothingFixed)
	}
	applied, err := set.Apply()
	if err != nil {
		return err
	}
	if err = confirm(ctx, f, baseline); err == nil {
		return nil
	}
	if undoErr := applied.Undo(); undoErr != nil {
		return append(problem.From(err), problem.From(undoErr)...)
	}
	return problem.WithOutcome(err, "the edits were taken back, and "+nothingFixed)
}

func changesOf(f *fleet.Fleet, edits []change.Edited) (*change.Set, error) {
	set := &change.Set{Within: f.Tree.Dir}
	// Layers go before what lies below them, so that a killed run has lost no override on its way up.
	depth := func(edited change.Edited) int { return strings.Count(edited.Path, string(os.PathSeparator)) }
	byDepth := func(a, b change.Edited) int { return cmp.Compare(depth(a), depth(b)) }
	for _, edited := range slices.SortedStableFunc(slices.Values(edits), byDepth) {
		if edited.Old == "" {
			set.Create(edited.Path, []byte(edited.New))
			continue
		}
		data, err := os.ReadFile(edited.Path)
		if err != nil {
			return nil, err
		}
		mark, same := strings.CutSuffix(string(data), edited.Old)
		switch {
		case !same || mark != "" && mark != byteOrderMark:
			return nil, problem.In(edited.Path, "has changed meanwhile").WithHint("Run the command again.")
		case edited.New == "":
			set.Remove(edited.Path)
		default:
			set.Replace(edited.Path, []byte(mark+edited.New))
		}
	}
	return set, nil
}

// reopen walks the fleet anew, and keeps its selection: the paths that made it may be gone.
func reopen(f *fleet.Fleet) (*fleet.Fleet, error) {
	reopened, err := fleet.Open(fleet.Scope{Paths: []string{f.Tree.Dir}, Out: f.Out}, f.Settings)
	if err != nil {
		return nil, err
	}
	return reopened.Select(f.Selection), nil
}

func confirm(ctx context.Context, f *fleet.Fleet, baseline fleet.Baseline) error {
	reopened, err := reopen(f.Whole())
	if err != nil {
		return err
	}
	rendered, err := reopened.Render(ctx)
	if err != nil {
		return err
	}
	if !baseline.Equal(fleet.NewBaseline(rendered.Leaves)) {
		return problem.In(f.Tree.Dir, "renders something else with the fixes").
			WithHint("A module may list or read the layers. See the edits with --dry-run, and make them by hand.")
	}
	return nil
}
