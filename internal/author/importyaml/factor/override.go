package factor

import (
	"maps"
	"slices"
	"strconv"

	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/pkl/edit"
)

// change finds what a module must say to turn its parent's value into its own.
type change struct {
	leaves []tree.ID // those that use the module; none when only the length matters
	isLeaf bool
}

// override returns a member that has yet to be named, or nil if there is nothing to say.
func (c change) override(old, wanted *node) *member {
	switch {
	case !wanted.isDecided() || old == wanted:
		return nil
	case wanted.form == scalarForm:
		if old != nil && old.form == scalarForm && c.agree(old.scalar, wanted.scalar) {
			return nil
		}
		if table := wanted.scalar.table; table != nil && c.isLeaf {
			return &member{value: new(table.values[c.leaves[0].Cluster])}
		}
		return &member{value: new(wanted.scalar)}
	case old.isDecided() && canAmend(old, wanted):
		if members := c.members(old, wanted); len(members) > 0 {
			return &member{members: members}
		}
		return nil
	}
	created := &member{members: c.members(&node{}, wanted)}
	switch {
	case wanted.explicit && wanted.form == listingForm:
		created.class = "Listing"
	case wanted.explicit && old.isDecided():
		created.class = "Dynamic"
	case old.isDecided():
		created.isNew = true
	case wanted.implicit && len(created.members) == 0:
		return nil
	}
	return created
}

// agree reports whether two scalars have the same value in every leaf that uses the module.
func (c change) agree(a, b scalar) bool {
	differIn := func(leaf tree.ID) bool { return !a.in(leaf).is(b.in(leaf)) }
	return a.is(b) || len(c.leaves) > 0 && !slices.ContainsFunc(c.leaves, differIn)
}

// canAmend is false where something has to go: Pkl can only add to mappings and listings.
func canAmend(old, wanted *node) bool {
	for key, field := range old.fields {
		if old.form != classForm && field.isDecided() && wanted.fields[key] == nil {
			return false
		}
	}
	return old.form == wanted.form && wanted.startsWith(old.ids)
}

func (c change) members(old, wanted *node) (members []*member) {
	keys := slices.Collect(maps.Keys(wanted.fields))
	for key, field := range old.fields {
		if wanted.fields[key] == nil && field.isDecided() {
			keys = append(keys, key)
		}
	}
	if len(c.leaves) > 0 {
		sortFields(keys, wanted.entries)
	}
	for _, key := range keys {
		field := wanted.fields[key]
		if field == nil {
			field = null()
		}
		m := c.override(old.fields[key], field)
		switch {
		case m == nil:
			continue
		// In a Dynamic, Pkl takes a bare `default` for its own.
		case wanted.form == classForm || !wanted.entries && key != "default" && edit.IsPlainName(key):
			m.role = property
			m.name = key
		default:
			m.role = entry
			m.key = scalar{text: key, isString: true}
		}
		members = append(members, m)
	}
	for i, item := range wanted.items {
		if i >= len(old.items) {
			members = append(members, c.override(nil, item))
		} else if m := c.override(old.items[i], item); m != nil {
			m.role = entry
			m.key = scalar{text: strconv.Itoa(i)}
			if wanted.idField != "" {
				m.role = match
				m.name = wanted.idField
				m.key = wanted.ids[i]
			}
			members = append(members, m)
		}
	}
	return members
}

// withNulls returns wanted as it stands once it has overridden old: a field that a class has lost is null.
// What lies below must know, as null cannot be amended.
func withNulls(old, wanted *node) *node {
	if !old.isDecided() || !wanted.isDecided() || old == wanted || !canAmend(old, wanted) {
		return wanted
	}
	result := *wanted
	result.fields = maps.Clone(wanted.fields)
	result.items = slices.Clone(wanted.items)
	for key, field := range old.fields {
		if wanted.fields[key] != nil {
			result.fields[key] = withNulls(field, wanted.fields[key])
		} else if field.isDecided() {
			result.fields[key] = null()
		}
	}
	for i, item := range old.items {
		result.items[i] = withNulls(item, wanted.items[i])
	}
	return &result
}
