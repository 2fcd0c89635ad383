package repos

import "slices"

// DirectoryLinks lists, sorted, the links that lead to a directory inside the repository.
func (t *Tree) DirectoryLinks() []string {
	return slices.DeleteFunc(slices.Sorted(slices.Values(t.names(link))), func(name string) bool {
		resolved, err := t.resolve(name)
		return err != nil || t.kinds[resolved] != directory
	})
}
