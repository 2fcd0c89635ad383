package lint

import (
	"slices"

	"fleetgen/internal/fleet/sources"
	"fleetgen/internal/inspect/imagetag"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

// locateInLastPass finds the label or annotation of `finish`, or the entry of `imageTags`, that sets a field.
func locateInLastPass(o *object, field fieldpath.Path, layers []*sources.Module) (at place, found bool) {
	text, isText := valueAt(o.Fields, field).(string)
	count := len(field)
	if !isText || count < 3 || o.Fields["sops"] != nil {
		return at, false
	}
	_, pod := o.pod()
	var entries []candidate
	switch key, owner := field[count-1].Key, field[count-2].Key; {
	case field[count-3].Key == "metadata" && (count == 3 || field[:count-3].String() == pod.String()):
		entries = named(named(lastPassBlocks(layers, "finish"), owner), key)
		own := sinceLastAssignment(named(named(lastPassBlocks(layers, "finish"), "objectLabels"), key))
		if count == 3 && owner == "labels" && len(own) > 0 && !own[len(own)-1].isNull() {
			entries = own
		}
	case key == "image" && field[count-2].Kind == fieldpath.Index:
		name := imagetag.Name(text)
		entries = named(lastPassBlocks(layers, "imageTags"), name)
		text = text[min(len(name)+1, len(text)):]
	}
	entries = sinceLastAssignment(entries)
	if len(entries) == 0 {
		return at, false
	}
	last := entries[len(entries)-1]
	if last.isNull() || !last.mayBe(text) && !last.mayBe("@"+text) {
		return at, false
	}
	return choose(o, entries, nil), true
}

// locateNamespace finds `finish.namespace`, if that may be the field's value. It fills in only what nothing states.
func locateNamespace(o *object, field fieldpath.Path, layers []*sources.Module) (at place, found bool) {
	text, isText := valueAt(o.Fields, field).(string)
	if !isText || field[len(field)-1].Key != "namespace" || field[0].Key != "metadata" && field[0].Key != "subjects" {
		return at, false
	}
	settings := sinceLastAssignment(named(lastPassBlocks(layers, "finish"), "namespace"))
	if len(settings) == 0 || settings[len(settings)-1].isNull() || !settings[len(settings)-1].mayBe(text) {
		return at, false
	}
	definitions := definitionsOf(o, layers)
	if o.origin != nil {
		if _, stated, _ := o.origin.counterpart(o.Fields, field, mayOmit(layers)); stated == text {
			return at, false
		}
		definitions = amendmentsOf(o, layers)
	}
	candidates, expressions := follow(o, field, definitions, layers)
	candidates = slices.DeleteFunc(sinceLastAssignment(candidates), candidate.isNull)
	return choose(o, settings, nil), len(candidates)+len(expressions) == 0
}

// lastPassBlocks are none if the fleet has declared a variable of that name.
func lastPassBlocks(layers []*sources.Module, name string) []candidate {
	blocks := topLevel(layers, name)
	if slices.ContainsFunc(blocks, func(c candidate) bool { return c.Modifiers != nil || !c.Type.Empty() }) {
		return nil
	}
	return blocks
}

// podMixins are the entries of `finish.pods`, as members that amend a pod spec, in the order in which they do.
func podMixins(layers []*sources.Module) (mixins []candidate) {
	entries := membersOf(sinceLastAssignment(named(lastPassBlocks(layers, "finish"), "pods")))
	for i, first := range entries {
		isSame := func(c candidate) bool {
			return c.Member == first.Member || c.Named && first.Named && c.Name == first.Name
		}
		if slices.ContainsFunc(entries[:i], isSame) {
			continue
		}
		same := slices.DeleteFunc(slices.Clone(entries), func(c candidate) bool { return !isSame(c) })
		for _, mixin := range slices.DeleteFunc(sinceLastAssignment(same), candidate.isNull) {
			mixin.sure = mixin.sure && mixin.Value.Empty() // it replaces another mixin, not the pod spec
			mixins = append(mixins, mixin)
		}
	}
	return mixins
}

func (c candidate) isNull() bool { return c.Value.In(c.module.Text) == "null" }

// omits is true of a member that takes its entry out of a list.
func (c candidate) omits() bool {
	flag := c.property("omit")
	return flag != nil && flag.Value.In(c.module.Text) == "true"
}

func valueAt(value manifest.Value, field fieldpath.Path) manifest.Value {
	for _, step := range field {
		value = childOf(value, step)
	}
	return value
}
