package input

import "fleetgen/internal/kube/manifest"

// Item is a document or an item of a List, with the file that holds it.
type Item struct {
	File string
	manifest.Document
}

// Items returns everything in paths. A broken file in a directory is an error only if it mentions kind.
func (r *Reader) Items(paths []string, kind string) ([]Item, error) {
	documents, err := r.read(paths, kind)
	var all []Item
	for _, item := range items(documents) {
		all = append(all, Item{item.file, item.Document})
	}
	return all, err
}
