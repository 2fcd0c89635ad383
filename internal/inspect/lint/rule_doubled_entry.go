package lint

import (
	"fmt"

	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/kinds"
	"fleetgen/internal/kube/manifest"
)

func doubledEntries(o *object, _ *cluster) []flaw {
	schema := kinds.SchemaOf(o.ID.Group, o.ID.Kind)
	if pod, path := o.pod(); pod != nil && !schema.Known() {
		return doubledIn(o, pod, path, kinds.SchemaOf("", "Pod"))
	}
	return doubledIn(o, o.Fields, make(fieldpath.Path, 0, usualDepth), schema)
}

// doubledIn appends to path in place, so a flaw must copy it.
func doubledIn(o *object, value manifest.Value, path fieldpath.Path, schema kinds.Schema) (flaws []flaw) {
	if !schema.Known() {
		return nil
	}
	switch value := value.(type) {
	case map[string]manifest.Value:
		for _, key := range manifest.Keys(value) {
			if field := schema.Field(key); field.Known() && (key != "status" || len(path) > 0) {
				step := fieldpath.Step{Kind: fieldpath.Key, Key: key}
				flaws = append(flaws, doubledIn(o, value[key], append(path, step), field)...)
			}
		}
	case []manifest.Value:
		seen := map[string]bool{}
		for i, entry := range value {
			if key := diff.MergeKey(schema, entry); key != nil {
				text := fieldpath.Path{{Kind: fieldpath.Match, Match: key}}.String()
				if seen[text] {
					flaws = append(flaws, doubled(o, path, i, key[0], text))
				}
				seen[text] = true
			}
			step := fieldpath.Step{Kind: fieldpath.Index, Index: i}
			flaws = append(flaws, doubledIn(o, entry, append(path, step), schema)...)
		}
	}
	return flaws
}

func doubled(o *object, list fieldpath.Path, index int, key fieldpath.Condition, text string) flaw {
	literal := key.Value
	found, _ := below(entryOf(list, index), key.Key).Lookup(o.Fields)
	if len(found) == 1 && found[0].Value == key.Value {
		literal = fmt.Sprintf("%q", key.Value)
	}
	remedy := "`new` adds an entry. " +
		fmt.Sprintf("To change the one that is there, write `[[%s == %s]] { ... }`.", key.Key, literal)
	if o.release != nil {
		remedy = "If your values add one of the two, look for the chart's own value for it."
	}
	message := fmt.Sprintf("%s has %s%s twice", o, list[len(list)-1].Key, text)
	return flaw{field: entryOf(list, index), message: message, remedy: remedy}
}
