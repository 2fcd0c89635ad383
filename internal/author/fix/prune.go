package fix

import (
	"context"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/base/files"
	"fleetgen/internal/fleet/sources"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/inspect/lint/sourcerules"
	"fleetgen/internal/pkl/deps"
	"fleetgen/internal/pkl/edit"
	"fleetgen/internal/pkl/syntax"
)

// pruneBlocks removes the blocks that the edits have emptied. Where one is needed, it tries those within.
func (d *drafts) pruneBlocks(ctx context.Context) error {
	for depth := 0; ; depth++ {
		var steps []step
		for _, path := range slices.Sorted(maps.Keys(d.texts)) {
			blocks, err := edit.Emptied(d.disk.Module(path).Text, d.texts[path])
			if err != nil {
				return err
			}
			for _, block := range descend(blocks, depth) {
				steps = append(steps, step{removals: []sourcerules.Place{{File: path, Member: block}}, users: d.users[path]})
			}
		}
		if len(steps) == 0 {
			return nil
		}
		if _, err := d.take(ctx, steps); err != nil {
			return err
		}
	}
}

// descend returns the members that lie so many levels within the blocks.
func descend(blocks []syntax.Member, depth int) []syntax.Member {
	for range depth {
		var inner []syntax.Member
		for _, block := range blocks {
			inner = append(inner, edit.Within(block)...)
		}
		blocks = inner
	}
	return blocks
}

// idleLayers are the drafts of apps' and envs' layers that say nothing, and that no module names.
func (d *drafts) idleLayers() map[string]bool {
	fleet := d.fleet.Tree
	idle := map[string]bool{}
	for path, text := range d.texts {
		isLeaf := func(leaf tree.Leaf) bool { return leaf.Dir == filepath.Dir(path) }
		if strings.TrimSpace(text) == strings.TrimSpace(sourcerules.NewLayer) && filepath.Dir(path) != fleet.Dir &&
			slices.Contains(fleet.Roots, filepath.Base(path)) && !slices.ContainsFunc(fleet.Leaves, isLeaf) {
			idle[path] = true
		}
	}
	if len(idle) == 0 {
		return nil
	}
	_ = filepath.WalkDir(fleet.Dir, func(path string, _ fs.DirEntry, _ error) error { // nor can Pkl read what fails here
		if path == d.fleet.Out {
			return filepath.SkipDir
		}
		if sources.IsModule(path) {
			text := d.text(path)
			for _, reference := range syntax.References(text, syntax.Tokens(text)) {
				maps.DeleteFunc(idle, func(layer string, _ bool) bool { return mayName(path, reference, layer) })
			}
		}
		return nil
	})
	return idle
}

// mayName reports whether a reference may need a layer to exist. "..." does not: it finds the next one up.
func mayName(from string, reference syntax.Reference, layer string) bool {
	if reference.Computed || reference.Target == "..." {
		return false
	}
	target := deps.ParseTarget(reference.Target)
	if target.Form == deps.Remote || target.Form == deps.Dependency {
		return false
	}
	if reference.Glob {
		target = target.BeforeWildcard()
	}
	for candidate := range target.Candidates(from) {
		if candidate == layer || reference.Glob && reference.Module && files.Within(candidate, layer) {
			return true
		}
	}
	return false
}
