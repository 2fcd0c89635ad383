package overview

import (
	"context"
	"crypto/sha256"
	"maps"
	"path"
	"slices"
	"strings"

	"fleetgen/internal/base/parallel"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/secret"
)

// Object is a rendered object, or a file that holds none.
type Object struct {
	ID   manifest.ID // only its Name is set for a plain file
	File string      // in the output directory
	// Role is equal for the objects of two leaves that stand for each other, such as "Deployment/{app}".
	Role   string
	Text   string
	Masked bool
	// Fields are those that differ between the app's leaves. More counts those that are not listed.
	Fields []Field
	More   int

	leaf   *render.Leaf
	file   *render.File
	parsed manifest.Object
	shown  manifest.Value
}

// batchLeaves bounds how many leaves are held parsed, which takes ten times the memory of their text.
const batchLeaves = 1000

// objectsOf returns the objects of each of the sorted leaves.
func objectsOf(ctx context.Context, f *fleet.Fleet, leaves []render.Leaf) (objects [][]Object, _ error) {
	for _, batch := range inWholeApps(leaves, batchLeaves) {
		ofBatch, err := objectsOfApps(ctx, f, batch)
		if err != nil {
			return nil, err
		}
		for _, ofLeaf := range ofBatch {
			for i := range ofLeaf {
				ofLeaf[i].parsed = manifest.Object{}
				ofLeaf[i].shown = nil
			}
		}
		objects = append(objects, ofBatch...)
	}
	return objects, nil
}

// inWholeApps cuts sorted leaves into batches of a size, or as many more as complete the last app.
func inWholeApps(leaves []render.Leaf, size int) (batches [][]render.Leaf) {
	for len(leaves) > 0 {
		end := min(size, len(leaves))
		for end < len(leaves) && leaves[end].App == leaves[end-1].App {
			end++
		}
		batches = append(batches, leaves[:end])
		leaves = leaves[end:]
	}
	return batches
}

func objectsOfApps(ctx context.Context, f *fleet.Fleet, leaves []render.Leaf) ([][]Object, error) {
	objects := make([][]Object, len(leaves))
	var known contents
	err := parallel.Each(ctx, len(leaves), 0, func(i int) (err error) {
		objects[i], err = readLeaf(&leaves[i], &known)
		return err
	})
	if err != nil {
		return nil, err
	}
	byApp := map[string][]*Object{}
	for i, leaf := range leaves {
		for j := range objects[i] {
			byApp[leaf.App] = append(byApp[leaf.App], &objects[i][j])
		}
	}
	var all []*Object
	var groups [][]*Object
	for _, app := range slices.Sorted(maps.Keys(byApp)) {
		all = append(all, byApp[app]...)
		groups = append(groups, assignRoles(byApp[app])...)
	}
	parallel.Do(len(groups), func(i int) { findDifferences(groups[i]) })
	return objects, locateAll(ctx, f, all)
}

// contents reads each distinct file once: a large CRD is the same on every cluster.
type contents = parallel.Memo[[sha256.Size]byte, []Object]

func readLeaf(leaf *render.Leaf, known *contents) (objects []Object, _ error) {
	for i := range leaf.Files {
		file := &leaf.Files[i]
		if len(file.Objects) == 0 {
			objects = append(objects, plainFile(leaf, file))
			continue
		}
		inFile, err := known.Get(sha256.Sum256(file.Data), func() ([]Object, error) { return readObjects(file.Data) })
		if err != nil {
			return nil, problem.In(file.Module, "Kubernetes could not read %s", file.Path)
		}
		for _, object := range inFile {
			object.File, object.leaf, object.file = file.Path, leaf, file
			objects = append(objects, object)
		}
	}
	return objects, nil
}

func readObjects(data []byte) (objects []Object, _ error) {
	parsed, err := manifest.Parse(data)
	for _, each := range parsed {
		object := Object{ID: each.ID, Text: string(data), parsed: each}
		object.shown, object.Masked = diff.Shown(each)
		// A comment is no part of the object, and nothing has looked for secrets in it.
		if object.Masked || len(parsed) > 1 || strings.Contains(object.Text, "#") {
			object.Text = string(manifest.AppendYAML(nil, object.shown))
		}
		objects = append(objects, object)
	}
	return objects, err
}

func plainFile(leaf *render.Leaf, file *render.File) Object {
	object := Object{ID: manifest.ID{Name: path.Base(file.Path)}, File: file.Path, leaf: leaf, file: file}
	object.Text, object.Masked = string(file.Data), secret.InText(string(file.Data))
	if object.Masked {
		object.Text = secret.Hidden
	} else if !manifest.IsText(file.Data) {
		object.Text = "(binary)"
	}
	return object
}

// assignRoles names the roles of one app's objects, and returns the objects by role.
// A name keeps its leaf's env or cluster only if a leaf without that has the very same name.
func assignRoles(objects []*Object) (groups [][]*Object) {
	literal := map[string]bool{}
	first := map[string]string{}
	for _, o := range objects {
		name := o.ID.Kind + "/" + o.ID.Name
		if neutral, seen := first[name]; seen && neutral != neutralName(name, o.leaf.ID) {
			literal[name] = true
		}
		first[name] = neutralName(name, o.leaf.ID)
	}
	type inLeaf struct {
		leaf tree.ID
		role string
	}
	taken, positions := map[inLeaf]bool{}, map[string]int{}
	for _, o := range objects {
		if o.Role = o.ID.Kind + "/" + o.ID.Name; !literal[o.Role] {
			o.Role = neutralName(o.Role, o.leaf.ID)
		}
		if taken[inLeaf{o.leaf.ID, o.Role}] { // a namesake in another namespace or group
			o.Role += " " + neutralName(o.ID.Namespace, o.leaf.ID) + " " + o.ID.Group
		}
		for taken[inLeaf{o.leaf.ID, o.Role}] { // such as one with only a generateName
			o.Role += "'"
		}
		taken[inLeaf{o.leaf.ID, o.Role}] = true
		if _, known := positions[o.Role]; !known {
			positions[o.Role] = len(groups)
			groups = append(groups, nil)
		}
		groups[positions[o.Role]] = append(groups[positions[o.Role]], o)
	}
	return groups
}

// neutralName puts placeholders for the leaf's own names, where they are whole words.
func neutralName(name string, id tree.ID) string {
	isBreak := func(at int) bool { return at < 0 || at >= len(name) || strings.ContainsRune("/-._:", rune(name[at])) }
	var neutral strings.Builder
next:
	for at := 0; at < len(name); {
		for _, own := range [][2]string{{id.Cluster, "{cluster}"}, {id.App, "{app}"}, {id.Env, "{env}"}} {
			if isBreak(at-1) && strings.HasPrefix(name[at:], own[0]) && isBreak(at+len(own[0])) {
				neutral.WriteString(own[1])
				at += len(own[0])
				continue next
			}
		}
		neutral.WriteByte(name[at])
		at++
	}
	return neutral.String()
}
