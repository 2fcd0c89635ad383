package lint

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"fleetgen/internal/fleet/sources"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/pkl/syntax"
)

// definitionsOf finds the entries of collections that may make or amend an object.
func definitionsOf(o *object, layers []*sources.Module) (found []candidate) {
	renamed := map[string]bool{} // keys of entries that give the object its name
	for _, layer := range layers {
		members, _ := layer.Members() // findings in source that cannot be parsed have no line
		for i := range members {
			collection := candidate{Member: &members[i], module: layer, sure: true}
			holds, sure := mayHold(collection, o.ID.Kind)
			if !holds {
				continue
			}
			for _, entry := range membersOf([]candidate{collection}) {
				if kind := entry.property("kind"); kind != nil && !kind.mayBe(o.ID.Kind) {
					continue
				}
				key := keyText(entry, o)
				name := entry.property("metadata").property("name")
				if name != nil && entry.Kind == syntax.Entry {
					renamed[key] = name.mayBe(o.ID.Name)
				}
				named, isRenamed := renamed[key]
				if !isRenamed {
					named = entry.Kind != syntax.Entry || mayEqual(key, o.ID.Name)
				}
				namespace := entry.property("metadata").property("namespace")
				if !named || namespace != nil && namespace.differsAndStays(o, layers) {
					continue
				}
				certain := key == strconv.Quote(o.ID.Name) && !isRenamed || name != nil && name.spells(o.ID.Name)
				entry.sure = entry.sure && certain && (sure || entry.property("kind") != nil)
				found = append(found, entry)
			}
		}
	}
	return found
}

// differsAndStays reports whether a namespace is not the object's, and no other layer could have changed it.
func (c *candidate) differsAndStays(o *object, layers []*sources.Module) bool {
	below := layers[slices.Index(layers, c.module)+1:]
	return !c.mayBe(o.ID.Namespace) && !slices.ContainsFunc(below, func(m *sources.Module) bool {
		return strings.Contains(m.Text, "namespace")
	})
}

// mayHold goes by name: a collection is called after its kind, and `resources` holds any.
func mayHold(collection candidate, kind string) (holds, sure bool) {
	if collection.Kind != syntax.Property || collection.Has("local") || collection.Has("hidden") {
		return false, false
	}
	name := strings.ToLower(collection.Name)
	kind = strings.ToLower(kind)
	sure = slices.Contains([]string{kind, kind + "s", kind + "es", strings.TrimSuffix(kind, "y") + "ies"}, name)
	return sure || name == "resources", sure
}

// keyText is an entry's key as Pkl source, with what the leaf's path says filled in.
func keyText(entry candidate, o *object) string {
	key := entry.Key.In(entry.module.Text)
	known := map[string]string{"module.app": o.leaf.App, "module.env": o.leaf.Env, "module.cluster": o.leaf.Cluster}
	for name, value := range known {
		if key == name {
			return strconv.Quote(value)
		}
		key = strings.ReplaceAll(key, `\(`+name+`)`, value)
	}
	return key
}

func fieldCandidates(members []candidate, key string, value manifest.Value) (found []candidate) {
	text, isText := value.(string)
	for _, c := range members {
		computed := c.Kind == syntax.Predicate || c.Kind == syntax.Entry && !c.Named && mayEqual(c.Key.In(c.module.Text), key)
		if (computed || c.Named && c.Name == key) && (!isText || c.mayBe(text)) {
			c.sure = c.sure && !computed
			found = append(found, c)
		}
	}
	return found
}

var equality = regexp.MustCompile(`^(?:this\.)?(\w+)\s*==\s*("[^"\\]*"|\d+)$`)

// entryCandidates finds the members that may add an entry of a list and, unless onlyAdding, those that may amend it.
func entryCandidates(
	members []candidate, list []manifest.Value, index int, onlyAdding, shifted bool,
) (found []candidate) {
	members = slices.DeleteFunc(slices.Clone(members), candidate.omits)
	found = adders(members, list, index, shifted)
	for _, c := range members {
		key := c.Key.In(c.module.Text)
		if onlyAdding || c.Kind == syntax.Element || c.Kind == syntax.Spread {
			continue
		}
		if number, err := strconv.Atoi(key); err == nil {
			mayHaveMoved := shifted && number > index
			if number != index && !mayHaveMoved {
				continue
			}
			c.sure = c.sure && !shifted
		} else if condition := equality.FindStringSubmatch(key); condition != nil {
			if text, _ := fieldpath.FieldText(list[index], condition[1]); !mayEqual(condition[2], text) {
				continue
			}
		} else {
			c.sure = false
		}
		found = append(found, c)
	}
	return found
}

func adders(members []candidate, list []manifest.Value, index int, shifted bool) (found []candidate) {
	adding := slices.DeleteFunc(slices.Clone(members), func(c candidate) bool {
		return c.Kind != syntax.Element && c.Kind != syntax.Spread
	})
	addsUnknownCount := func(c candidate) bool { return !c.sure || c.Kind == syntax.Spread }
	if !shifted && len(adding) == len(list) && !slices.ContainsFunc(adding, addsUnknownCount) {
		return adding[index : index+1]
	}
	found = slices.DeleteFunc(adding, func(c candidate) bool {
		possible, _ := c.mayAdd(list[index])
		return !possible
	})
	if len(found) == 0 {
		return nil
	}
	// The last member that adds such an entry has added the last such entry.
	last := found[len(found)-1]
	_, spelt := last.mayAdd(list[index])
	mayAddLater := slices.ContainsFunc(list[index+1:], func(later manifest.Value) bool {
		possible, _ := last.mayAdd(later)
		return possible
	})
	if spelt && last.sure && !mayAddLater {
		return []candidate{last}
	}
	for i := range found {
		found[i].sure = false
	}
	return found
}

// mayAdd compares an element with an entry, by the fields that tell entries apart.
func (c candidate) mayAdd(entry manifest.Value) (possible, spelt bool) {
	for _, key := range []string{"name", "mountPath", "containerPort", "port"} {
		if field := c.property(key); field != nil {
			text, _ := fieldpath.FieldText(entry, key)
			if !field.mayBe(text) {
				return false, false
			}
			spelt = spelt || field.spells(text)
		}
	}
	return true, spelt
}

// property is a member that c sets unconditionally, or nil. So it is for a nil c.
func (c *candidate) property(name string) *candidate {
	if c == nil {
		return nil
	}
	for _, member := range membersOf([]candidate{{Member: c.Member, module: c.module, sure: true}}) {
		if member.sure && member.Named && member.Name == name {
			return &member
		}
	}
	return nil
}

func (c candidate) mayBe(text string) bool { return mayEqual(c.Value.In(c.module.Text), text) }

func (c candidate) spells(text string) bool {
	value, isConstant := constant(c.Value.In(c.module.Text))
	return isConstant && value == text
}

// mayEqual reports whether an expression could have a value. Only literals rule that out.
func mayEqual(expression, text string) bool {
	if value, isConstant := constant(expression); isConstant {
		return value == text
	}
	token := syntax.NewLexer(expression).Next()
	if token.Kind != syntax.String || token.Text != expression || expression[0] != '"' ||
		strings.HasPrefix(expression, `"""`) {
		return true
	}
	inner := expression[1 : len(expression)-1]
	prefix, _, _ := strings.Cut(inner, `\`)
	suffix := inner[strings.LastIndexByte(inner, ')')+1:]
	return strings.HasPrefix(text, prefix) && (strings.Contains(suffix, `\`) || strings.HasSuffix(text, suffix))
}

func constant(expression string) (string, bool) {
	if number, err := strconv.Atoi(expression); err == nil {
		return strconv.Itoa(number), true
	}
	token := syntax.NewLexer(expression).Next()
	value, isConstant := token.Constant()
	return value, isConstant && token.Text == expression
}
