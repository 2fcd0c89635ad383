package factor

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"fleetgen/internal/kube/manifest"
)

// alignLists matches items by a field such as `name`, else by position, else by all that they hold.
func (a aligner) alignLists(at site, lists []slot) {
	field := idFieldOf(lists)
	var items, idSlots []slot
	var ids []scalar
	byPosition := field == ""
	for _, list := range lists {
		values, _ := list.value.([]manifest.Value)
		*list.node = node{form: listingForm, idField: field, explicit: at.typ == nil || at.typ.element == nil}
		for i, value := range values {
			_, isObject := value.(map[string]manifest.Value)
			byPosition = byPosition && isObject
			item := slot{list.leaf, value, &node{}}
			list.node.items = append(list.node.items, item.node)
			items = append(items, item)
			ids = append(ids, scalar{text: strconv.Itoa(i)})
			idSlots = append(idSlots, slot{leaf: list.leaf, value: manifest.At(value, field)})
		}
	}
	if field != "" {
		ids = scalarsOf(idSlots)
	}
	inner := site{depth: at.depth + 1, key: at.key, owner: at.owner, pooled: at.pooled}
	if at.typ != nil {
		inner.typ = at.typ.element
	}
	if field != "" || byPosition {
		groups := map[scalar][]slot{}
		for i, item := range items {
			groups[ids[i]] = append(groups[ids[i]], item)
		}
		for id, group := range groups {
			if id.isString {
				inner.owner = id.text
			} else {
				inner.owner = at.owner
			}
			a.align(inner, group)
			for _, item := range group {
				if field != "" {
					item.node.fields[field].scalar = id
				}
			}
		}
	} else {
		inner.pooled = true
		a.align(inner, items)
		for i, item := range items {
			ids[i] = scalar{text: item.node.fingerprint()}
		}
	}
	for _, list := range lists {
		list.node.ids = ids[:len(list.node.items)]
		ids = ids[len(list.node.items):]
	}
	if field != "" && differInOrder(lists) {
		a.reordered[at.key] = true
	}
}

// differInOrder reports whether an item that all lists have comes after the start that they share.
func differInOrder(lists []slot) bool {
	first := lists[0].node.ids
	for i, id := range first {
		lacksItem := func(it slot) bool { return !slices.Contains(it.node.ids, id) }
		startsOtherwise := func(it slot) bool { return !it.node.startsWith(first[:i+1]) }
		if slices.ContainsFunc(lists, startsOtherwise) && !slices.ContainsFunc(lists, lacksItem) {
			return true
		}
	}
	return false
}

// idFields are the fields that may identify a list's items, the likeliest first.
var idFields = []string{"name", "mountPath", "containerPort", "port", "key", "path", "type"}

// idFieldOf returns a field that tells apart the items of every list, or "".
func idFieldOf(lists []slot) string {
	for _, field := range idFields {
		for _, count := range countIDs(lists, field) {
			// A field other than the name may be the very setting in which leaves differ,
			// so one of its values must be in every list.
			if field == "name" || count == len(lists) {
				return field
			}
		}
	}
	return ""
}

// countIDs returns how many lists have each value of a field, or nil if it does not tell the items of one apart.
func countIDs(lists []slot, field string) map[manifest.Value]int {
	counts := map[manifest.Value]int{}
	for _, list := range lists {
		values, _ := list.value.([]manifest.Value)
		seen := map[manifest.Value]bool{}
		for _, value := range values {
			id := manifest.At(value, field)
			if !isID(id) || seen[id] {
				return nil
			}
			seen[id] = true
			counts[id]++
		}
	}
	return counts
}

func isID(value manifest.Value) bool {
	switch value := value.(type) {
	case string:
		return true
	case json.Number:
		return isScalarOf("Int32", value)
	}
	return false
}

// fingerprint is equal for nodes that are the same.
func (n *node) fingerprint() string {
	var parts []string
	for key, field := range n.fields {
		parts = append(parts, strconv.Quote(key)+field.fingerprint())
	}
	slices.Sort(parts)
	for _, item := range n.items {
		parts = append(parts, item.fingerprint())
	}
	return "(" + strconv.Itoa(int(n.form)) + n.scalar.fingerprint() + strings.Join(parts, "") + ")"
}

func (s scalar) fingerprint() string { return strconv.FormatBool(s.isString) + strconv.Quote(s.text) }
