package sourcerules

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/inspect/lint/rulenames"
	"fleetgen/internal/pkl/syntax"
)

// family is the leaves of one env or the envs of one app, and the overrides that all of them have.
type family struct {
	level
	parent   *module // which may not exist yet
	children []*module
	shared   []string // as spelt by spelling, in the first child's order
}

// level is where in the tree a family's children are.
type level struct {
	siblings string // what a message calls them
	dir      func(tree.Leaf) string
	// ownVersions means that the siblings are released one by one, so that equal versions are a coincidence.
	ownVersions bool
}

// sharedOverrides reports, for each env and app, the overrides that a trial has moved to its layer together.
func sharedOverrides(
	ctx context.Context, input *Input, set *moduleSet, repeats []watched,
) (fixes []Fix, err error) {
	redundant := map[*syntax.Member]bool{}
	for _, r := range repeats {
		redundant[r.Member] = r.only(yes)
	}
	// An env's layer is in a family of each level, so the levels cannot share a trial.
	for _, level := range []level{
		{"leaves of the env", func(leaf tree.Leaf) string { return leaf.Dir }, false},
		{"envs of the app", func(leaf tree.Leaf) string { return filepath.Dir(leaf.Dir) }, true},
	} {
		families := set.families(level)
		for _, f := range families {
			f.findShared(redundant)
		}
		found, err := movable(ctx, input, families)
		if err != nil {
			return nil, err
		}
		fixes = append(fixes, found...)
	}
	return fixes, nil
}

func movable(ctx context.Context, input *Input, families []*family) ([]Fix, error) {
	fixes, failed, err := tryMoves(ctx, input, families)
	if err != nil {
		return nil, err
	}
	// A new entry that moves up may change the order of keys. That need not hold back the properties.
	failed = slices.DeleteFunc(failed, func(f *family) bool {
		count := len(f.shared)
		f.shared = slices.DeleteFunc(f.shared, func(text string) bool {
			return f.children[0].spelt(text).Kind == syntax.Entry
		})
		return len(f.shared) == count
	})
	more, _, err := tryMoves(ctx, input, failed)
	return append(fixes, more...), err
}

func (s *moduleSet) families(level level) (families []*family) {
	byParent := map[string]*family{}
	seen := map[string]bool{}
	for _, leaf := range s.input.Fleet.Tree.Leaves {
		for _, path := range leaf.Modules {
			dir := level.dir(leaf)
			name := filepath.Base(path)
			child := filepath.Join(dir, name)
			parent := filepath.Join(filepath.Dir(dir), name)
			f := byParent[parent]
			if f == nil {
				f = &family{level: level, parent: s.byPath[parent]}
				if f.parent == nil && !files.Exists(parent) {
					f.parent = &module{path: parent, text: NewLayer, judged: true}
				}
				byParent[parent] = f
				families = append(families, f)
			}
			if !seen[child] {
				seen[child] = true
				f.children = append(f.children, s.byPath[child])
			}
		}
	}
	return slices.DeleteFunc(families, func(f *family) bool {
		return len(f.children) < 2 || slices.ContainsFunc(f.modules(), func(m *module) bool { return m == nil || !m.judged })
	})
}

func (f *family) modules() []*module { return append([]*module{f.parent}, f.children...) }

func (f *family) findShared(redundant map[*syntax.Member]bool) {
	for _, first := range f.children[0].sites {
		text := first.spelling()
		if text == "" || f.ownVersions && first.isVersion() {
			continue
		}
		if !slices.ContainsFunc(f.children, func(child *module) bool {
			member := child.spelt(text).Member
			return member == nil || redundant[member]
		}) {
			f.shared = append(f.shared, text)
		}
	}
}

// isVersion is true of an entry of `imageTags`, of an image, and of a chart's version.
func (s site) isVersion() bool {
	isOfChart := len(s.steps) == 4 && s.steps[0].Name == "helm" && s.Name == "version"
	return s.steps[0].Name == "imageTags" || s.Name == "image" || isOfChart
}

// spelt returns the one override with a spelling, or the zero site.
func (m *module) spelt(text string) (found site) {
	for _, s := range m.sites {
		if !s.Value.Empty() && s.spelling() == text {
			if found.Member != nil {
				return site{}
			}
			found = s
		}
	}
	return found
}

func tryMoves(
	ctx context.Context, input *Input, families []*family,
) (fixes []Fix, failed []*family, err error) {
	texts := map[string]string{}
	var edited []*module
	var tried []*family
	for _, f := range families {
		if len(f.shared) > 0 && f.move(texts) {
			tried = append(tried, f)
			edited = append(edited, f.modules()...)
		}
	}
	same, err := input.try(ctx, fleet.Trial{Sources: texts}, edited, nil)
	for _, f := range tried {
		if same.covers(f.modules()...) {
			fixes = append(fixes, f.fix())
		} else {
			failed = append(failed, f)
		}
	}
	return fixes, failed, err
}

func (f *family) finding() problem.Finding {
	var labels []string
	for _, text := range f.shared {
		labels = append(labels, f.children[0].spelt(text).label())
	}
	what := "it"
	where := problem.Path(f.parent.path)
	if len(labels) > 1 {
		what = "them together"
	}
	if f.parent.users == nil {
		where = "a new " + where + " that says `amends \"...\"`"
	}
	finding := f.children[0].finding(rulenames.BelongsInParent, f.children[0].spelt(f.shared[0]).Line,
		fmt.Sprintf("all %d %s set the same %s", len(f.children), f.siblings, strings.Join(labels, ", ")),
		fmt.Sprintf("Move %s to %s: the output stays the same.", what, where))
	for _, child := range f.children[1:] {
		finding.Leaves = append(finding.Leaves, child.finding("", 0, "", "").Leaves...)
	}
	return finding
}
