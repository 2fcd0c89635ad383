package set

import (
	"context"
	"iter"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/base/files"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/inspect/explain/origin"
	"fleetgen/internal/kube/manifest"
)

const leafDepth = 3

// proposal is a draft that may give a target its value.
type proposal struct {
	draft draft
	// byVariable means that whatever else it changes in the selected leaves derives from the same variable.
	byVariable bool
	// all, if set, lists further targets that must have their value afterwards.
	all []int
}

func (r *run) dirOf(id tree.ID, depth int) string {
	return filepath.Join(append([]string{r.fleet.Tree.Dir}, []string{id.App, id.Env, id.Cluster}[:depth]...)...)
}

func (r *run) leavesIn(dir string) (ids []tree.ID) {
	for _, leaf := range r.fleet.Tree.Leaves {
		if leaf.Dir == dir || strings.HasPrefix(leaf.Dir, dir+string(filepath.Separator)) {
			ids = append(ids, leaf.ID)
		}
	}
	return ids
}

func (r *run) holdsOnly(dir string, leaves map[tree.ID]bool) bool {
	return !slices.ContainsFunc(r.leavesIn(dir), func(id tree.ID) bool { return !leaves[id] })
}

// cover is the highest directory of a leaf, up to its app's, that holds only some leaves.
func (r *run) cover(id tree.ID, leaves map[tree.ID]bool) string {
	depth := 1
	for depth < leafDepth && !r.holdsOnly(r.dirOf(id, depth), leaves) {
		depth++
	}
	return r.dirOf(id, depth)
}

// layersBelow lists the layers with a name in the directories below dir, whether or not they exist.
func (r *run) layersBelow(dir, name string) (layers []string) {
	for _, id := range r.leavesIn(dir) {
		for depth := leafDepth; r.dirOf(id, depth) != dir; depth-- {
			layers = append(layers, filepath.Join(r.dirOf(id, depth), name))
		}
	}
	slices.Sort(layers)
	return slices.Compact(layers)
}

// agreeing returns the leaves that are selected, and with them those of the same apps that have the value already.
// A layer above such leaves can take the value for all of them, which keeps equal overrides from piling up.
func (r *run) agreeing(ctx context.Context) (selected, agreeing map[tree.ID]bool) {
	selected = map[tree.ID]bool{}
	apps := map[string]bool{}
	for _, t := range r.targets {
		selected[t.leaf] = true
		apps[t.leaf.App] = true
	}
	var others []tree.ID
	for _, leaf := range r.fleet.Tree.Leaves {
		if apps[leaf.App] && !selected[leaf.ID] {
			others = append(others, leaf.ID)
		}
	}
	_ = r.renderBefore(ctx, others) // a leaf that does not render does not agree
	agreeing = maps.Clone(selected)
	for _, id := range others {
		targets, err := r.request.targets([]render.Leaf{r.before[id]})
		agreeing[id] = err == nil && !slices.ContainsFunc(targets, func(t target) bool { return !t.isMet() })
	}
	return selected, agreeing
}

// proposals yields the edits that may give a target its value, the best first.
func (r *run) proposals(t target, h history, selected, agreeing map[tree.ID]bool) iter.Seq[proposal] {
	return func(yield func(proposal) bool) {
		tried := []draft{r.proved.draft}
		// offer reports whether more are wanted.
		offer := func(proposals []proposal) bool {
			for _, p := range proposals {
				isTried := slices.ContainsFunc(tried, func(d draft) bool { return maps.Equal(d, p.draft) })
				tried = append(tried, p.draft)
				if !isTried && !yield(p) {
					return false
				}
			}
			return true
		}
		root, leaves := r.fleet.Tree.Dir, r.fleet.Tree.Leaves
		hasApps := leaves[0].App != leaves[len(leaves)-1].App
		if hasApps && r.holdsOnly(root, agreeing) {
			if !offer(r.removal(root, t, h)) || !offer(r.inPlace(root, t, h, agreeing)) {
				return
			}
		}
		for _, dir := range slices.Compact([]string{r.cover(t.leaf, agreeing), r.cover(t.leaf, selected)}) {
			if !offer(r.removal(dir, t, h)) || !offer(r.inPlace(dir, t, h, agreeing)) {
				return
			}
			for _, o := range h.overrides {
				if !offer(r.overrideAlike(o, t, h, agreeing)) || !offer(r.overrideIn([]string{dir}, o, t, h)) {
					return
				}
			}
		}
		// What no layer can override may yet be changed where it stands.
		for _, f := range slices.Backward(h.feeds) {
			if r.mayRewrite(f, agreeing) && !offer(r.rewriting(f)) {
				return
			}
		}
	}
}

// removal takes away the overrides in and below a directory, if the value that they hide may be the wanted one.
func (r *run) removal(dir string, t target, h history) (proposals []proposal) {
	if !slices.ContainsFunc(h.steps, func(step origin.Step) bool {
		return step.State == origin.Pending || manifest.Equal(step.Value, t.want)
	}) {
		return nil
	}
	name := filepath.Base(t.module)
	below := r.layersBelow(dir, name)
	for _, layers := range [][]string{append(slices.Clone(below), filepath.Join(dir, name)), below} {
		d := maps.Clone(r.proved.draft)
		r.strip(d, r.unpinned(layers, t), h.settings())
		proposals = append(proposals, proposal{draft: d, byVariable: slices.ContainsFunc(h.feeds, isVariable)})
	}
	return proposals
}

func isVariable(f feed) bool { return f.isVariable }

// unpinned leaves out the other leaves' layers that tell lint that they repeat a value on purpose.
func (r *run) unpinned(layers []string, t target) []string {
	return slices.DeleteFunc(slices.Clone(layers), func(layer string) bool {
		return !r.isLayerOf(layer, t) && strings.Contains(r.inputs().texts[layer], "redundant-override")
	})
}

// inPlace changes a literal that feeds all of a directory, and removes what overrides it there.
func (r *run) inPlace(dir string, t target, h history, agreeing map[tree.ID]bool) (proposals []proposal) {
	var own, above []int
	for i, f := range h.feeds {
		switch home := filepath.Dir(f.layer); {
		case !files.Within(dir, home):
			if r.mayRewrite(f, agreeing) {
				above = slices.Insert(above, 0, i)
			}
		case len(r.leavesIn(home)) == len(r.leavesIn(dir)):
			own = append(own, i)
		}
	}
	// Of the layers that hold the same leaves, the lowest has the last word.
	slices.SortStableFunc(own, func(a, b int) int { return len(h.feeds[b].layer) - len(h.feeds[a].layer) })
	name := filepath.Base(t.module)
	for _, i := range slices.Concat(own, above) {
		f := h.feeds[i]
		home := dir
		if files.Within(dir, f.layer) {
			home = filepath.Dir(f.layer)
		}
		var later []string
		for _, other := range h.feeds[i+1:] {
			if other.setting != f.setting || filepath.Dir(f.layer) != home {
				later = append(later, other.setting)
			}
		}
		for _, p := range r.rewriting(f) {
			r.strip(p.draft, []string{filepath.Join(home, name)}, later)
			r.strip(p.draft, r.unpinned(r.layersBelow(home, name), t), h.settings())
			proposals = append(proposals, p)
		}
	}
	return proposals
}

// mayRewrite spares the render of a literal that feeds unselected leaves. Selected ones may lack the field.
func (r *run) mayRewrite(f feed, agreeing map[tree.ID]bool) bool {
	return !f.isShared || !slices.ContainsFunc(r.leavesIn(filepath.Dir(f.layer)), func(id tree.ID) bool {
		return !agreeing[id] && !r.fleet.Selection.Matches(id)
	})
}

func (r *run) rewriting(f feed) []proposal {
	d := maps.Clone(r.proved.draft)
	text, ok := f.rewrite(r.text(d, f.file))
	if !ok {
		return nil
	}
	d[f.file] = text
	return []proposal{{draft: d, byVariable: f.isVariable}}
}

// overrideIn writes an override into the layers of some directories, and removes those below them.
func (r *run) overrideIn(dirs []string, o override, t target, h history) []proposal {
	d := maps.Clone(r.proved.draft)
	name := filepath.Base(t.module)
	for _, dir := range dirs {
		layer := filepath.Join(dir, name)
		text, ok := o.write(r.text(d, layer))
		if !ok || !r.inputs().isEditable(layer) {
			return nil
		}
		d[layer] = text
		r.strip(d, r.unpinned(r.layersBelow(dir, name), t), h.settings())
	}
	return []proposal{{draft: d, byVariable: o.isVariable}}
}

// overrideAlike saves renders where a selection falls into many directories, as that of one cluster does.
// It takes those that hold only the field's old value, and say nothing of it themselves.
func (r *run) overrideAlike(o override, t target, h history, agreeing map[tree.ID]bool) []proposal {
	name := filepath.Base(t.module)
	isSilent := map[string]bool{}
	var dirs []string
	var alike []int
	for i, other := range r.targets {
		if r.proved.done[i] || !manifest.Equal(other.old, t.old) || other.field.String() != t.field.String() {
			continue
		}
		dir := r.cover(other.leaf, agreeing)
		if _, known := isSilent[dir]; !known {
			d := maps.Clone(r.proved.draft)
			r.strip(d, append(r.layersBelow(dir, name), filepath.Join(dir, name)), h.settings())
			if isSilent[dir] = maps.Equal(d, r.proved.draft); isSilent[dir] {
				dirs = append(dirs, dir)
			}
		}
		if isSilent[dir] {
			alike = append(alike, i)
		}
	}
	if len(dirs) < 2 {
		return nil
	}
	proposals := r.overrideIn(dirs, o, t, h)
	for i := range proposals {
		proposals[i].all = alike
	}
	return proposals
}
