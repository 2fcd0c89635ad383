package factor

import (
	"maps"
	"slices"

	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/manifest"
)

// layers holds the members of each module, by its directory.
type layers map[string][]*member

// family is one object in all the leaves that have it.
type family struct {
	home      *collection
	key       string // a pattern
	objects   []object
	nodes     map[tree.ID]*node
	dropKey   string   // the pattern by which the other leaves can drop it, or ""
	reordered []string // the fields whose lists are repeated for their order
}

func (l layers) addApp(
	leaves []tree.ID, collections []*collection, objects map[*collection][]object,
) (reordered []Reordered, err error) {
	a := aligner{leaves: leaves, clusters: map[string]int{}, reordered: map[string]bool{}}
	for _, leaf := range leaves {
		a.clusters[leaf.Env]++
	}
	var families []*family
	for _, home := range collections {
		if err := assignKeys(objects[home]); err != nil {
			return nil, err
		}
		families = append(families, a.families(home, objects[home])...)
	}
	allowDrops(leaves, families)
	drops := layers{}
	for _, f := range families {
		l.addFamily(leaves, f, drops)
		for _, field := range f.reordered {
			reordered = append(reordered, Reordered{leaves[0].App, f.objects[0].ID, field})
		}
	}
	for dir, members := range drops {
		l[dir] = append(l[dir], members...)
	}
	return reordered, nil
}

func (a aligner) families(home *collection, objects []object) (families []*family) {
	keys := make([]sample, len(objects))
	for i, it := range objects {
		keys[i] = sample{it.leaf, it.key}
	}
	groups := map[string][]object{}
	for i, pattern := range patternsOf(keys) {
		groups[pattern] = append(groups[pattern], objects[i])
	}
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		f := &family{home: home, key: key, objects: groups[key], nodes: map[tree.ID]*node{}}
		var slots []slot
		for _, it := range f.objects {
			f.nodes[it.leaf] = &node{}
			slots = append(slots, slot{it.leaf, manifest.Value(it.body(home)), f.nodes[it.leaf]})
		}
		a.align(site{typ: home.object}, slots)
		f.reordered = slices.Sorted(maps.Keys(a.reordered))
		clear(a.reordered)
		families = append(families, f)
	}
	return families
}

// allowDrops finds the families that a leaf could inherit and drop without touching another object.
func allowDrops(leaves []tree.ID, families []*family) {
	type claim struct {
		leaf        tree.ID
		scope, name string // a collection and a key, or a kind and a name
	}
	claims := map[claim]int{}
	claimsOf := func(f *family, leaf tree.ID) []claim {
		key := expand(f.key, leaf)
		return []claim{{leaf, f.home.name, key}, {leaf, f.objects[0].ID.Kind, key}}
	}
	var partial []*family
	for _, f := range families {
		first := f.objects[0]
		for _, it := range f.objects {
			claims[claim{it.leaf, f.home.name, it.key}]++
			claims[claim{it.leaf, it.ID.Kind, it.ID.Name}]++
		}
		if len(f.objects) > 1 && !slices.ContainsFunc(f.objects, func(it object) bool {
			return it.key != it.ID.Name || it.ID.Kind != first.ID.Kind || it.Fields["apiVersion"] != first.Fields["apiVersion"]
		}) {
			partial = append(partial, f)
		}
	}
	for _, f := range partial {
		var wanted []claim
		for _, leaf := range leaves {
			if f.nodes[leaf] == nil {
				wanted = append(wanted, claimsOf(f, leaf)...)
			}
		}
		if !slices.ContainsFunc(wanted, func(it claim) bool { return claims[it] > 0 }) {
			f.dropKey = f.objects[0].ID.Kind + "/" + f.key
			for _, it := range wanted {
				claims[it]++
			}
		}
	}
}

// shared returns what a layer should give of an object that nodes have, out of so many children.
func (f *family) shared(inherited *node, nodes []*node, children int) *node {
	if len(nodes) < children && inherited == nil && (f.dropKey == "" || 2*len(nodes) <= children) {
		return nil
	}
	if layer := consensus(inherited, nodes); layer.isDecided() {
		return layer
	}
	return nil
}

func (l layers) addFamily(leaves []tree.ID, f *family, drops layers) {
	envs := envsOf(leaves)
	nodes := make([][]*node, len(envs))
	var proposals []*node
	for i, env := range envs {
		for _, leaf := range env {
			if f.nodes[leaf] != nil {
				nodes[i] = append(nodes[i], f.nodes[leaf])
			}
		}
		if len(nodes[i]) == len(env) || f.dropKey != "" && 2*len(nodes[i]) > len(env) {
			proposal := consensus(nil, nodes[i])
			if len(envs) > 1 {
				proposal = withoutVersions(proposal)
			}
			proposals = append(proposals, proposal)
		}
	}
	addOverride := func(dir string, c change, old, wanted *node) {
		l.add(dir, f.home.name, f.key, c.override(old, wanted))
	}
	drop := func(dir string) { drops.add(dir, "drop", f.dropKey, &member{value: &scalar{text: "true"}}) }

	app := f.shared(nil, proposals, len(envs))
	addOverride(leaves[0].App, change{leaves: leaves}, nil, app)
	for i, env := range envs {
		dir := envDir(env[0])
		if len(nodes[i]) == 0 {
			if app != nil {
				drop(dir)
			}
			continue
		}
		layer := f.shared(app, nodes[i], len(env))
		addOverride(dir, change{leaves: env}, app, layer)
		layer = withNulls(app, layer)
		for j, leaf := range env {
			if f.nodes[leaf] != nil {
				addOverride(leaf.String(), change{leaves: env[j : j+1], isLeaf: true}, layer, f.nodes[leaf])
			} else if layer != nil {
				drop(leaf.String())
			}
		}
	}
}

// add puts m, unless it is nil, into a mapping of the module in dir. Mappings are filled one by one.
func (l layers) add(dir, mapping, key string, m *member) {
	l.set(dir, setting{block: mapping, key: key}, m)
}
