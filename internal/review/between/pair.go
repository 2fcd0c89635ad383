package between

import (
	"maps"
	"slices"

	"fleetgen/internal/kube/diff"
)

// likenesses say when two objects of one kind are counterparts, the surest way first.
var likenesses = []func(a, b object) bool{
	func(a, b object) bool { return a.ID == b.ID },
	func(a, b object) bool { return a.written == b.written },
	func(a, b object) bool { return a.deploysLeaf && b.deploysLeaf },
	func(a, b object) bool { return a.ID.Name == b.ID.Name },
	func(a, b object) bool { return a.written.Name == b.written.Name },
	func(a, _ object) bool { return a.ID.Group == "" && a.ID.Kind == "Namespace" },
}

func compareObjects(before, after []object) (objects []diff.Object) {
	after = slices.Clone(after)
	report := func(file string, compared diff.Object, differs bool) {
		if differs {
			compared.File = file
			compared.Note = "" // it is about deploying the change
			objects = append(objects, compared)
		}
	}
	for _, alike := range likenesses {
		var unpaired []object
		for _, a := range before {
			at := slices.IndexFunc(after, func(b object) bool {
				return a.ID.Group == b.ID.Group && a.ID.Kind == b.ID.Kind && alike(a, b)
			})
			if at < 0 {
				unpaired = append(unpaired, a)
				continue
			}
			compared, differs := diff.CompareObjects(&a.Object, &after[at].Object)
			report(after[at].file, compared, differs)
			after = slices.Delete(after, at, at+1)
		}
		before = unpaired
	}
	for _, a := range before {
		compared, differs := diff.CompareObjects(&a.Object, nil)
		report(a.file, compared, differs)
	}
	for _, b := range after {
		compared, differs := diff.CompareObjects(nil, &b.Object)
		report(b.file, compared, differs)
	}
	return objects
}

// pairTexts lines up what is no object, by its file's path with placeholders.
func pairTexts(owner string, before, after *side) []diff.File {
	var files []diff.File
	for _, path := range slices.Sorted(maps.Keys(before.texts)) {
		files = append(files, diff.File{Owner: owner, Path: path, Old: before.neutralText(before.texts[path])})
	}
	for _, path := range slices.Sorted(maps.Keys(after.texts)) {
		at := slices.IndexFunc(files, func(file diff.File) bool {
			return file.New == nil && before.names.neutral(file.Path) == after.names.neutral(path)
		})
		if at < 0 {
			at = len(files)
			files = append(files, diff.File{Owner: owner})
		}
		files[at].Path = path
		files[at].New = after.neutralText(after.texts[path])
	}
	return files
}
