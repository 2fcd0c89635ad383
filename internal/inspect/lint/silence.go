package lint

import (
	"errors"
	"path/filepath"
	"slices"
	"sync"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/sources"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/inspect/lint/rulenames"
)

// directives knows what the comments in a fleet's modules tell lint.
type directives struct {
	index *sources.Index

	mutex    sync.Mutex
	byModule map[*sources.Module]*moduleDirectives
	readErr  error // without its comments, a module's findings would be wrong
}

func newDirectives(index *sources.Index) *directives {
	return &directives{index: index, byModule: map[*sources.Module]*moduleDirectives{}}
}

func (d *directives) of(module *sources.Module) *moduleDirectives {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.byModule[module] == nil {
		d.byModule[module] = readDirectives(module)
		d.readErr = errors.Join(d.readErr, module.ReadErr)
	}
	return d.byModule[module]
}

func (d *directives) disable(layers []*sources.Module, rule problem.Rule) bool {
	return slices.ContainsFunc(layers, func(m *sources.Module) bool { return slices.Contains(d.of(m).disabled, rule) })
}

// offFor lists the rules that all of the leaves have disabled, so that their cost can be saved.
func (d *directives) offFor(leaves []tree.Leaf) map[problem.Rule]bool {
	off := map[problem.Rule]bool{}
	for _, entry := range rulenames.Entries {
		wants := func(leaf tree.Leaf) bool { return !d.disable(d.index.AboveLeaf(leaf.ID), entry.Rule) }
		off[entry.Rule] = !slices.ContainsFunc(leaves, wants)
	}
	delete(off, rulenames.Policy) // each policy is disabled by its own name
	return off
}

// silence drops the findings that are ignored or disabled, and takes from the rest the leaves that disable their rule.
func (d *directives) silence(findings []problem.Finding) (kept []problem.Finding) {
	for _, finding := range findings {
		if d.silencedAt(finding.Rule, finding.File, finding.Line) ||
			finding.Related.File != "" && d.silencedAt(finding.Rule, finding.Related.File, finding.Related.Line) {
			continue
		}
		hadLeaves := len(finding.Leaves) > 0
		finding.Leaves = slices.DeleteFunc(slices.Clone(finding.Leaves), func(leaf string) bool {
			return d.disable(d.index.AboveLeaf(leafID(leaf)), finding.Rule)
		})
		if !hadLeaves || len(finding.Leaves) > 0 {
			kept = append(kept, finding)
		}
	}
	return kept
}

func (d *directives) silencedAt(rule problem.Rule, file string, line int) bool {
	module := d.index.Module(file)
	if d.disable(append(d.index.Above(filepath.Dir(file)), module), rule) {
		return true
	}
	return slices.ContainsFunc(d.of(module).ignored, func(lines ignoredLines) bool {
		return lines.rule == rule && lines.first <= line && line <= lines.last
	})
}

// externalFor lists the objects that a leaf's layers say are made elsewhere.
func (d *directives) externalFor(leaf tree.ID) (declared []external) {
	for _, module := range d.index.AboveLeaf(leaf) {
		declared = append(declared, d.of(module).external...)
	}
	return declared
}
