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
	hasOld, hasNew bool
	objects        []Object
	reformatted    []string
	reported       map[string]bool // the files that objects account for
}

// located is an object and the file that holds it.
type located struct {
	manifest.Object
	file *parsedFile
}

func compareOwner(name string, files []File) owner {
	o := owner{name: name, reported: map[string]bool{}}
	var parsed []parsedFile
	for _, file := range files {
		o.hasOld = o.hasOld || file.Old != nil
		o.hasNew = o.hasNew || file.New != nil
		if (file.Old == nil) != (file.New == nil) || !bytes.Equal(file.Old, file.New) {
			parsed = append(parsed, parsedFile{File: file})
		}
	}
	slices.SortFunc(parsed, func(a, b parsedFile) int { return cmp.Compare(a.Path, b.Path) })
	parallel.Do(len(parsed), func(i int) { parsed[i].parse() })

	var before, after []located
	for i := range parsed {
		before = append(before, parsed[i].locate(parsed[i].before)...)
		after = append(after, parsed[i].locate(parsed[i].after)...)
	}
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
	return o
}

func (o *owner) report(path string, object Object) {
	object.Owner, object.File = o.name, path
	o.objects = append(o.objects, object)
	o.reported[path] = true
}

func (o *owner) compareObjects(before, after []located) {
	abandoned := !o.hasNew && abandonsWorkloads(before)
	for _, pair := range matchObjects(before, after) {
		var old, updated *manifest.Object
		var at located
		if pair.old >= 0 {
			at = before[pair.old]
			old = &before[pair.old].Object
		}
		if pair.new >= 0 {
			at = after[pair.new]
			updated = &after[pair.new].Object
		}
		if note := at.file.failure(); note != "" && !pair.common() {
			// Its counterpart may well be in what could not be read.
			o.report(at.file.Path, Object{ID: at.ID, Action: Changed, Note: note})
			continue
		}
		object, differs := CompareObjects(old, updated)
		if !differs {
			continue
		}
		if abandoned {
			object.Dangers = nil
		}
		if note := at.file.failure(); note != "" {
			object.Note = note
		}
		o.report(at.file.Path, object)
		if old != nil && before[pair.old].file.failure() == "" {
			o.reported[before[pair.old].file.Path] = true
		}
	}
}

// matchObjects pairs objects of one identity. Among duplicates, equal ones go first, then those of one file.
func matchObjects(before, after []located) []pair {
	candidates := map[manifest.ID][]int{}
	for j, object := range after {
		candidates[object.ID] = append(candidates[object.ID], j)
	}
	pairs := newPairing(len(before), len(after))
	for _, alike := range []func(a, b located) bool{
		func(a, b located) bool { return a.file == b.file && manifest.Equal(a.Fields, b.Fields) },
		func(a, b located) bool { return manifest.Equal(a.Fields, b.Fields) },
		func(a, b located) bool { return a.file == b.file },
		func(located, located) bool { return true },
	} {
		for i, object := range before {
			for _, j := range candidates[object.ID] {
				if pairs.free(i, j) && alike(object, after[j]) {
					pairs.join(i, j)
				}
			}
		}
	}
	return pairs.list()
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
