package diff

import (
	"bytes"
	"cmp"
	"slices"

	"fleetgen/internal/base/parallel"
	"fleetgen/internal/kube/manifest"
)

// owner is the comparison of one owner's files.
type owner struct {
	name           string
	files          []File
	neighbour      bool // it is not reported on, only consulted
	hasOld, hasNew bool
	objects        []*Object
	reformatted    []string
	reported       map[string]bool // the files that objects account for

	before, after []*located // the objects of the files that have been read
	unread        []File     // the same on both sides
}

// located is one side's version of an object, and the file that holds it.
type located struct {
	manifest.Object
	file    *parsedFile
	partner *located // the owner's version on the other side
	entry   *Object  // how the two differ, if they do

	by      *deployer // nil in the root's folder, and in a leaf without an Application
	deploys *deployer // set if it is an Application
	address address
	other   *located // the same object of the cluster on the other side, whoever owns it
}

func (f File) differs() bool { return (f.Old == nil) != (f.New == nil) || !bytes.Equal(f.Old, f.New) }

func compareOwner(name string, files []File, pool *manifest.Pool) *owner {
	o := &owner{name: name, files: files, unread: files, reported: map[string]bool{}}
	var parsed []parsedFile
	for _, file := range files {
		o.hasOld = o.hasOld || file.Old != nil
		o.hasNew = o.hasNew || file.New != nil
		if file.differs() {
			parsed = append(parsed, parsedFile{File: file, owner: o})
		}
	}
	if len(parsed) == 0 {
		return o
	}
	o.unread = slices.DeleteFunc(slices.Clone(files), File.differs)
	slices.SortFunc(parsed, func(a, b parsedFile) int { return cmp.Compare(a.Path, b.Path) })
	parallel.Do(len(parsed), func(i int) { parsed[i].parse(pool) })

	for i := range parsed {
		o.before = append(o.before, parsed[i].locate(parsed[i].before)...)
		o.after = append(o.after, parsed[i].locate(parsed[i].after)...)
	}
	before, after := o.before, o.after
	o.read(reactsToSyncs)
	o.compareObjects(before, after)
	for _, file := range parsed {
		if note := file.failure(); note == "" {
			if object, differs := compareText(file.before, file.after); differs {
				o.report(file.Path, object)
			}
		} else if !o.reported[file.Path] || len(file.before.objects)+len(file.after.objects) == 0 {
			o.report(file.Path, Object{Action: actionOf(file.Old != nil, file.New != nil), Note: note})
		}
		if !o.reported[file.Path] {
			o.reformatted = append(o.reformatted, file.Path)
		}
	}
	slices.SortStableFunc(o.objects, byIdentity)
	if o.isRedeployed() {
		o.read(func(File) bool { return true })
	}
	return o
}

func (o *owner) report(path string, object Object) *Object {
	object.Owner, object.File = o.name, path
	o.objects = append(o.objects, &object)
	o.reported[path] = true
	return &object
}

func (o *owner) compareObjects(before, after []*located) {
	for _, pair := range matchObjects(before, after) {
		var old, updated *manifest.Object
		var versions []*located
		if pair.old >= 0 {
			versions = append(versions, before[pair.old])
			old = &before[pair.old].Object
		}
		if pair.new >= 0 {
			versions = append(versions, after[pair.new])
			updated = &after[pair.new].Object
		}
		first, at := versions[0], versions[len(versions)-1]
		if pair.common() {
			first.partner, at.partner = at, first
		} else if note := at.file.failure(); note != "" {
			// Its counterpart may well be in what could not be read.
			at.entry = o.report(at.file.Path, Object{ID: at.ID, Action: Changed, Note: note})
			continue
		}
		object, differs := CompareObjects(old, updated)
		if !differs {
			continue
		}
		if note := at.file.failure(); note != "" {
			object.Note = note
		}
		at.entry = o.report(at.file.Path, object)
		first.entry = at.entry
		if first.file.failure() == "" {
			o.reported[first.file.Path] = true
		}
	}
}

// matchObjects pairs objects of one identity. Among duplicates, equal ones go first, then those of one file.
// Last come those that are one object once their Applications have given them a namespace.
func matchObjects(before, after []*located) []pair {
	pairs := newPairing(len(before), len(after))
	written := func(object *located) manifest.ID { return object.ID }
	always := func(_, _ *located) bool { return true }
	joinAlike(pairs, before, after, written,
		func(a, b *located) bool { return a.file == b.file && manifest.Equal(a.Fields, b.Fields) },
		func(a, b *located) bool { return manifest.Equal(a.Fields, b.Fields) },
		func(a, b *located) bool { return a.file == b.file },
		always,
	)
	joinAlike(pairs, before, after, func(object *located) manifest.ID { return object.placedID(nil) }, always)
	return pairs.list()
}

// joinAlike joins the free objects that have the same key, by each of the tests in turn.
func joinAlike[Key comparable](
	pairs pairing, before, after []*located, key func(*located) Key, tests ...func(a, b *located) bool,
) {
	candidates := map[Key][]int{}
	for j, object := range after {
		candidates[key(object)] = append(candidates[key(object)], j)
	}
	for _, alike := range tests {
		for i, object := range before {
			for _, j := range candidates[key(object)] {
				if pairs.free(i, j) && alike(object, after[j]) {
					pairs.join(i, j)
				}
			}
		}
	}
}

func actionOf(hasOld, hasNew bool) Action {
	switch {
	case !hasOld:
		return Added
	case !hasNew:
		return Removed
	}
	return Changed
}
