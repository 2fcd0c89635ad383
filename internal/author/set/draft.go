package set

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/base/files"
	"fleetgen/internal/inspect/lint/sourcerules"
	"fleetgen/internal/pkl/edit"
)

const byteOrderMark = "\uFEFF"

// draft holds the new text of files, by path. A module's has no byte-order mark.
type draft map[string]string

// text is a file as a draft has it. A layer that is not there yet is empty.
func (r *run) text(d draft, path string) string {
	if text, edited := d[path]; edited {
		return text
	}
	if text, exists := r.inputs().texts[path]; exists {
		return strings.TrimPrefix(text, byteOrderMark)
	}
	return sourcerules.NewLayer
}

// strip removes from some layers the literals that override one of the settings.
func (r *run) strip(d draft, layers []string, settings []string) {
	for _, layer := range layers {
		if _, exists := r.inputs().texts[layer]; !exists && d[layer] == "" || !r.inputs().isEditable(layer) {
			continue
		}
		for _, m := range slices.Backward(membersOf(r.text(d, layer))) {
			if !m.isOverride() || !m.isLiteral() || !slices.Contains(settings, m.setting()) {
				continue
			}
			if text, err := edit.PruneAt(r.text(d, layer), m.Start); err == nil {
				d[layer] = text
			}
		}
	}
}

// files turns the proved draft into changes. A layer above the leaves goes if the draft has emptied it.
func (r *run) files() (changed []File) {
	for _, path := range slices.Sorted(maps.Keys(r.proved.draft)) {
		file := File{Path: path, Old: r.inputs().texts[path], New: r.proved.draft[path]}
		if strings.HasPrefix(file.Old, byteOrderMark) {
			file.New = byteOrderMark + file.New
		}
		if file.New == file.Old {
			continue
		}
		relative, _ := files.Relative(r.fleet.Tree.Dir, path)
		depth := strings.Count(filepath.ToSlash(relative), "/")
		isEmpty := strings.TrimSpace(r.proved.draft[path]) == strings.TrimSpace(sourcerules.NewLayer)
		if isEmpty && depth < leafDepth && !r.inputs().isNamed(path) {
			file.New = ""
		}
		if file.New != file.Old {
			changed = append(changed, file)
		}
	}
	return changed
}
