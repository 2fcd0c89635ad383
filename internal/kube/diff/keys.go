package diff

import (
	"cmp"
	"slices"

	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/kinds"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/secret"
)

// key tells a list entry from its neighbours.
type key []fieldpath.Condition

func (k key) String() string {
	return fieldpath.Path{{Kind: fieldpath.Match, Match: k}}.String()
}

type keyedLists struct {
	before, after []key
	pairs         pairing
}

// matchByKey pairs entries by the first kind of key that all have and that is distinct on each side.
func (p place) matchByKey(before, after []manifest.Value) (keyedLists, bool) {
	candidates := []func(manifest.Value) key{
		p.mergeKey,
		func(entry manifest.Value) key { return firstField(entry, "name") },
	}
	switch p.name {
	case "sources":
		candidates = append(candidates,
			sourceKey("helm.releaseName", "chart", "path", "ref"), sourceKey("chart", "path", "ref"))
	case "volumeClaimTemplates":
		candidates = append(candidates, func(entry manifest.Value) key { return firstField(entry, "metadata.name") })
	}
	for _, keyOf := range candidates {
		oldKeys, oldIndex := keysOf(before, keyOf)
		newKeys, newIndex := keysOf(after, keyOf)
		if oldIndex == nil || newIndex == nil {
			continue
		}
		pairs := newPairing(len(before), len(after))
		for text, i := range oldIndex {
			if j, present := newIndex[text]; present {
				pairs.join(i, j)
			}
		}
		shorten(oldKeys, newKeys)
		return keyedLists{oldKeys, newKeys, pairs}, true
	}
	return keyedLists{}, false
}

func (p place) mergeKey(entry manifest.Value) key { return MergeKey(p.schema, entry) }

// MergeKey is what the API server knows an entry of a list by, or nil if the list or the entry has no key.
func MergeKey(list kinds.Schema, entry manifest.Value) (merge []fieldpath.Condition) {
	for _, name := range list.MergeKeys() {
		text, present := fieldpath.FieldText(entry, name)
		text = cmp.Or(text, list.KeyDefault(name))
		if text == "" && !present {
			return nil
		}
		merge = append(merge, fieldpath.Condition{Key: name, Value: text})
	}
	return merge
}

// sourceKey is for the sources of an Argo CD Application.
func sourceKey(names ...string) func(manifest.Value) key {
	return func(entry manifest.Value) key {
		if manifest.At(entry, "repoURL") == nil {
			return nil
		}
		return firstField(entry, names...)
	}
}

func firstField(entry manifest.Value, names ...string) key {
	for _, name := range names {
		if text, present := fieldpath.FieldText(entry, name); present && !secret.InText(text) {
			return key{{Key: name, Value: text}}
		}
	}
	return nil
}

// keysOf gives no index if an entry lacks a key or shares it.
func keysOf(entries []manifest.Value, keyOf func(manifest.Value) key) ([]key, map[string]int) {
	keys := make([]key, len(entries))
	index := make(map[string]int, len(entries))
	for i, entry := range entries {
		keys[i] = keyOf(entry)
		index[keys[i].String()] = i
		if keys[i] == nil || len(index) <= i {
			return nil, nil
		}
	}
	return keys, index
}

// shorten cuts each key to the fewest leading conditions that no other entry on either side has.
func shorten(before, after []key) {
	seen := map[string]bool{}
	sharing := map[string]int{} // how many distinct keys start so
	for _, full := range slices.Concat(before, after) {
		if len(full) == 1 || seen[full.String()] {
			continue
		}
		seen[full.String()] = true
		for length := 1; length < len(full); length++ {
			sharing[full[:length].String()]++
		}
	}
	for _, keys := range [][]key{before, after} {
		for i, full := range keys {
			for length := 1; length < len(full); length++ {
				if sharing[full[:length].String()] == 1 {
					keys[i] = full[:length]
					break
				}
			}
		}
	}
}
