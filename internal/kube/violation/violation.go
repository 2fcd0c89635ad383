// Package violation is what every judge of an object returns: the server's rules, a CRD's, a policy's.
package violation

import (
	"strconv"
	"strings"

	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

// Violation is one rule that an object breaks.
type Violation struct {
	// Field is made of keys and indexes. It may lead to something that the object lacks, and is empty for all of it.
	Field fieldpath.Path
	// Other is the field that Field conflicts with, if there is one. Another layer has often set it.
	Other fieldpath.Path
	// Message says what is wrong with Field, as in "must be at most 63 characters". It shows no value of a Secret.
	Message string
	// Remedy is whole sentences, or empty.
	Remedy string
}

// PathOf reads a path as Kubernetes' libraries spell it, such as spec.ports[0].name or metadata.labels[a.b/c].
// That spelling does not quote keys, so the object decides where one that holds a dot or a bracket ends.
func PathOf(spelt string, object manifest.Value) (path fieldpath.Path) {
	value := object
	for spelt != "" && spelt != "<nil>" {
		bracketed := spelt[0] == '['
		key, rest := cutKey(strings.TrimPrefix(spelt, "."), bracketed, manifest.MapAt(value))
		spelt = rest
		index, err := strconv.Atoi(key)
		if !bracketed || err != nil || index < 0 || manifest.MapAt(value) != nil {
			path = append(path, fieldpath.Step{Kind: fieldpath.Key, Key: key})
			value = manifest.At(value, key)
			continue
		}
		path = append(path, fieldpath.Step{Kind: fieldpath.Index, Index: index})
		entries := manifest.ListAt(value)
		value = nil
		if index < len(entries) {
			value = entries[index]
		}
	}
	return path
}

// cutKey takes the longest key of fields that the text begins with, or else the text up to the next separator.
func cutKey(text string, bracketed bool, fields map[string]manifest.Value) (key, rest string) {
	closing, separators := "", ".["
	if bracketed {
		text, closing, separators = text[1:], "]", "]"
	}
	key = text
	if end := strings.IndexAny(text, separators); end >= 0 {
		key = text[:end]
	}
	for known := range fields {
		after, begins := strings.CutPrefix(text, known+closing)
		if begins && len(known) > len(key) && (after == "" || after[0] == '.' || after[0] == '[') {
			key = known
		}
	}
	return key, strings.TrimPrefix(text[len(key):], closing)
}
