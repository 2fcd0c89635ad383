package factor

import (
	"cmp"
	"maps"
	"slices"

	"fleetgen/internal/fleet/tree"
)

// The template's properties that are not collections.
const (
	upstreamBlock  = "upstream"
	finishBlock    = "finish"
	imageTagsBlock = "imageTags"
)

// missingVersion stands in a layer, so that a new env or leaf does not run its images without a tag.
const missingVersion = `throw("set this tag in a lower layer")`

// setting names a text that a leaf states once for all its objects: block.field[key], less what is empty.
type setting struct{ block, field, key string }

func (s setting) compare(other setting) int {
	return cmp.Or(cmp.Compare(s.block, other.block), rank(s.field)-rank(other.field),
		cmp.Compare(s.field, other.field), cmp.Compare(s.key, other.key))
}

func (l layers) addSettings(a *app) {
	for _, name := range slices.SortedFunc(maps.Keys(a.settings), setting.compare) {
		values := a.settings[name]
		switch {
		case a.leafOnly:
			l.set(a.leaves[0].String(), name, &member{value: &scalar{text: values[a.leaves[0]], isString: true}})
		case name.block == imageTagsBlock:
			l.addImageTag(name, a.leaves, values)
		default:
			l.addFinish(name, a.leaves, values)
		}
	}
}

// addFinish gives a layer a value only if all leaves below it have one, so none has to take it back.
func (l layers) addFinish(name setting, leaves []tree.ID, values map[tree.ID]string) {
	var slots []slot
	for _, leaf := range leaves {
		if value, has := values[leaf]; has {
			slots = append(slots, slot{leaf: leaf, value: value})
		}
	}
	nodes := map[tree.ID]*node{}
	for i, value := range scalarsOf(slots) {
		nodes[slots[i].leaf] = &node{form: scalarForm, scalar: value, version: isVersion(name.key, value, true)}
	}
	app := &node{}
	if len(nodes) == len(leaves) {
		var proposals []*node
		for _, env := range envsOf(leaves) {
			proposals = append(proposals, withoutVersions(agreed(nil, env, nodes)))
		}
		app = consensus(nil, proposals)
		l.set(leaves[0].App, name, change{leaves: leaves}.override(nil, app))
	}
	for _, env := range envsOf(leaves) {
		l.addToEnv(name, env, app, agreed(app, env, nodes), nodes)
	}
}

// addImageTag sets a version in each env or leaf. Any layer above that may hold the image says that it is missing.
func (l layers) addImageTag(name setting, leaves []tree.ID, versions map[tree.ID]string) {
	nodes := map[tree.ID]*node{}
	for leaf, version := range versions {
		nodes[leaf] = &node{form: scalarForm, scalar: scalar{text: version, isString: true}}
	}
	hasImage := func(leaf tree.ID) bool { return versions[leaf] != "" }
	envs := envsOf(leaves)
	using := slices.DeleteFunc(slices.Clone(envs), func(env []tree.ID) bool { return !slices.ContainsFunc(env, hasImage) })
	missing := &node{form: scalarForm, scalar: scalar{text: missingVersion}}
	app := &node{}
	switch {
	case len(versions) == 1 && len(using[0]) > 1: // one leaf's own
		l.addToEnv(name, using[0], app, app, nodes)
		return
	case len(using) > 1 || len(envs) == 1:
		app = missing
		l.set(leaves[0].App, name, change{}.override(nil, app))
	default:
		envs = using
	}
	for _, env := range envs {
		for _, leaf := range env {
			if !hasImage(leaf) {
				nodes[leaf] = null()
			}
		}
		layer := agreed(nil, env, nodes)
		if !layer.isDecided() || layer.isNull() && slices.ContainsFunc(env, hasImage) {
			layer = missing
		}
		l.addToEnv(name, env, app, layer, nodes)
	}
}

// agreed returns what an env's layer should give. That is inherited unless all its leaves have a value.
func agreed(inherited *node, env []tree.ID, nodes map[tree.ID]*node) *node {
	var own []*node
	for _, leaf := range env {
		if nodes[leaf] == nil {
			return inherited
		}
		own = append(own, nodes[leaf])
	}
	return consensus(inherited, own)
}

func (l layers) addToEnv(name setting, env []tree.ID, app, layer *node, nodes map[tree.ID]*node) {
	l.set(envDir(env[0]), name, change{leaves: env}.override(app, layer))
	for i, leaf := range env {
		l.set(leaf.String(), name, change{leaves: env[i : i+1]}.override(layer, nodes[leaf]))
	}
}

// set puts m, unless it is nil, into the module in dir. Settings are given in order.
func (l layers) set(dir string, name setting, m *member) {
	if m == nil {
		return
	}
	module := &member{members: l[dir]}
	parent := module.lastProperty(name.block)
	if name.key == "" {
		m.role = property
		m.name = name.field
	} else {
		m.role = entry
		m.key = scalar{text: name.key, isString: true}
		if name.field != "" {
			parent = parent.lastProperty(name.field)
		}
	}
	parent.members = append(parent.members, m)
	l[dir] = module.members
}
