package lint

import (
	"bytes"
	"fmt"
	"strings"

	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

func skippedFile(o *object, _ *cluster) []flaw {
	if o.leaf.Application.File == "" || !bytes.Contains(o.file.Data, []byte(argocd.SkipFileMarker)) {
		return nil
	}
	field, _ := fieldHolding(o.Fields, nil, argocd.SkipFileMarker)
	return []flaw{{
		field:   field,
		message: fmt.Sprintf("%s is in a file with the text %q, so Argo CD leaves it out", o, argocd.SkipFileMarker),
		remedy:  "The Application would look synced without it, and may prune it. Reword or encode that text.",
	}}
}

// fieldHolding finds the first field whose key or string contains text.
func fieldHolding(value manifest.Value, path fieldpath.Path, text string) (fieldpath.Path, bool) {
	fields := manifest.MapAt(value)
	for _, key := range manifest.Keys(fields) {
		if strings.Contains(key, text) {
			return below(path, key), true
		}
		if field, found := fieldHolding(fields[key], below(path, key), text); found {
			return field, true
		}
	}
	for i, entry := range manifest.ListAt(value) {
		if field, found := fieldHolding(entry, entryOf(path, i), text); found {
			return field, true
		}
	}
	return path, strings.Contains(manifest.TextAt(value), text)
}
