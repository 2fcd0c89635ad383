package render

import (
	"fmt"
	"iter"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/kinds"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/sealed"
)

// writer is one leaf's claim to an object.
type writer struct {
	leaf *Leaf
	file *File
}

// liveObject is an object in a cluster, as far as names can tell.
type liveObject struct {
	cluster string
	manifest.ID
}

// Clashes finds the objects that have two writers once extra files, such as a chart's output, join their leaves.
// Such a file's Path says in messages where it comes from; its Module is empty.
func (r *Render) Clashes(extra map[tree.ID][]File) problem.List {
	leaves := slices.Clone(r.Leaves)
	for i, leaf := range leaves {
		leaves[i].Files = slices.Concat(leaf.Files, extra[leaf.ID])
	}
	return clashes(leaves, nil).Merged()
}

// PossibleClash is an object that has two writers, unless something that the fleet does not say keeps them apart.
type PossibleClash struct {
	First, Second *Leaf
	File          *File       // of Second
	Object        manifest.ID // as File has it
	Placed        bool        // its namespace is known, so only the cluster is in doubt
}

// PossibleClashes finds the clashes that a render lets pass because they are not certain.
func (r *Render) PossibleClashes() (possible []PossibleClash) {
	for clash := range conflicts(r.Leaves, nil, func(_, _ *Leaf, _ bool) bool { return true }) {
		possible = append(possible, clash.exported())
	}
	return possible
}

// CertainClashes finds the clashes that a render refuses, for a caller that words them itself.
func (r *Render) CertainClashes() (certain []PossibleClash) {
	for clash := range conflicts(r.Leaves, nil, CertainlyMeet) {
		certain = append(certain, clash.exported())
	}
	return certain
}

// clashes finds objects that certainly have two writers, at least one of them among leaves.
// published are other leaves, as the output directory has them.
func clashes(leaves, published []Leaf) (problems problem.List) {
	for clash := range conflicts(leaves, published, CertainlyMeet) {
		problems = append(problems, clashProblem(clash.object, clash.first, clash.second))
	}
	return problems
}

type conflict struct {
	object        liveObject
	written       manifest.ID
	placed        bool
	first, second writer
}

func (c conflict) exported() PossibleClash {
	return PossibleClash{c.first.leaf, c.second.leaf, c.second.file, c.written, c.placed}
}

// conflicts yields each claim of leaves to an object that an earlier leaf, with which it collides, has claimed.
func conflicts(leaves, published []Leaf, collide func(a, b *Leaf, placed bool) bool) iter.Seq[conflict] {
	return func(yield func(conflict) bool) {
		writers := make(map[liveObject][]writer, (&Render{Leaves: leaves}).FileCount())
		for i, leaf := range slices.Concat(published, leaves) {
			for f := range leaf.Files {
				for _, id := range leaf.Files[f].Objects {
					if id.Name == "" { // generateName: every apply makes a new one
						continue
					}
					second := writer{leaf: &leaf, file: &leaf.Files[f]}
					object, placed := second.place(id)
					other := slices.IndexFunc(writers[object], func(first writer) bool { return collide(first.leaf, &leaf, placed) })
					if other < 0 || i < len(published) {
						writers[object] = append(writers[object], second)
					} else if !yield(conflict{object, id, placed, writers[object][other], second}) {
						return
					}
				}
			}
		}
	}
}

func (w writer) isApplication() bool { return w.file.Path == w.leaf.Application.File }

// place says where an object ends up, and whether its namespace is known or beside the point.
func (w writer) place(id manifest.ID) (object liveObject, placed bool) {
	if w.isApplication() {
		return liveObject{w.leaf.argoCD(), id}, true
	}
	id, placed = w.leaf.Place(id)
	return liveObject{w.leaf.ClusterName, id}, placed
}

// Place gives one of the leaf's objects the namespace that it will have in its cluster, if that is known.
func (l *Leaf) Place(id manifest.ID) (placed manifest.ID, known bool) {
	if clusterScoped, _ := kinds.ClusterScoped(id.Group, id.Kind); clusterScoped {
		id.Namespace = ""
		return id, true
	}
	if id.Namespace == "" {
		id.Namespace = l.Application.DestinationNamespace
	}
	return id, id.Namespace != ""
}

// CertainlyMeet reports whether objects of two leaves with one clusterName are sure to be in one place.
// It leaves out layouts that are ordinary: objects that get their namespace
// when they are applied, and envs that each have a cluster of the same name.
func CertainlyMeet(a, b *Leaf, placed bool) bool {
	return a.ID == b.ID || placed && (a.Env == b.Env || a.DeclaresClusters || b.DeclaresClusters)
}

func clashProblem(object liveObject, first, second writer) problem.Problem {
	if first.leaf.ID == second.leaf.ID {
		clash := problem.In(second.file.Module, "%s is defined twice: here and in %s", object.ID, first.file.origin())
		if second.file.Module == "" {
			clash.Message = fmt.Sprintf("%s is defined twice: in %s and in %s",
				object.ID, first.file.origin(), second.file.origin())
		}
		clash.Leaves = []string{second.leaf.String()}
		return clash.WithHint("Keep one of the two.")
	}
	clash := twoWriters(object, first, second)
	if first.isApplication() && second.isApplication() {
		clash.Message = fmt.Sprintf("two Applications are named %s in %s", object.Name, object.cluster)
		clash.Hint = fmt.Sprintf("They are those of %s and %s. Give `argocd.name` a value that differs between them,\n"+
			"or, if they go to different Argo CDs, say so with `argocd.instance`.", first.leaf, second.leaf)
	}
	if first.leaf.published {
		clash.Leaves = clash.Leaves[1:]
		clash.Hint += fmt.Sprintf("\n%s is not selected, so its published files were compared; "+
			"if the object has moved, select both leaves.", first.leaf)
	}
	return clash
}

func twoWriters(object liveObject, first, second writer) problem.Problem {
	clash := problem.Problem{
		Message: fmt.Sprintf("%s has two writers in one cluster", object.ID),
		Leaves:  []string{first.leaf.String(), second.leaf.String()},
		Hint: fmt.Sprintf("%s and %s both render it into %s, and would keep overwriting each other.\n",
			first, second, object.cluster),
	}
	if first.isChart() && second.isChart() {
		clash.Hint += "Turn it off in the values of one, or give the releases different names or namespaces."
	} else {
		clash.Hint += fmt.Sprintf("Keep it in one, and say `drop { [%q] = true }` in the other.", object.Kind+"/"+object.Name)
	}
	if sealed.Is(object.ID) {
		clash.Hint += "\nIf one leaf is a copy of the other, run `fleetgen secret reseal`, or set its own values."
	}
	if first.leaf.Env != second.leaf.Env {
		clash.Hint += "\nIf the two are different clusters, give them different values of `clusterName`."
	}
	return clash
}

func (w writer) isChart() bool { return w.file.Module == "" && !w.leaf.published }

func (w writer) String() string {
	if w.isChart() {
		return fmt.Sprintf("%s (%s)", w.leaf, w.file.Path)
	}
	return w.leaf.String()
}

func (f *File) origin() string {
	if f.Module == "" {
		return f.Path
	}
	return problem.Path(f.Module)
}
