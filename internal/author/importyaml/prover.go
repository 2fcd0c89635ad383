package importyaml

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"fleetgen/internal/author/importyaml/factor"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/manifest"
)

// objectKey names one object of the manifests.
type objectKey struct {
	leaf tree.ID
	id   manifest.ID
}

// prover holds the state of one import's proof.
type prover struct {
	trials
	manifests   *Manifests
	destination *destination
	untyped     map[objectKey]bool // did not survive their typed form
	plain       map[string]bool    // the apps that did not survive `finish` and `imageTags`
}

func (p *prover) instance(leaf tree.ID) factor.Instance {
	instance := factor.Instance{Leaf: leaf, Objects: make([]manifest.Object, len(p.manifests.objects[leaf]))}
	for i, object := range p.manifests.objects[leaf] {
		instance.Objects[i] = object.Object
	}
	return instance
}

func (p *prover) factorOptions() factor.Options {
	offer := p.destination.offer
	return factor.Options{
		Module:      p.destination.module,
		Collections: offer.collections(),
		Features: func(app string) factor.Features {
			if p.plain[app] {
				return factor.Features{Upstream: offer.features.Upstream}
			}
			return offer.features
		},
		Origin:  p.origin,
		Untyped: func(leaf tree.ID, id manifest.ID) bool { return p.untyped[objectKey{leaf, id}] },
	}
}

func (p *prover) origin(leaf tree.ID, id manifest.ID) factor.Origin {
	objects := p.manifests.objects[leaf]
	return objects[slices.IndexFunc(objects, func(it sourced) bool { return it.ID == id })].origin
}

// factorExactly finds modules that by themselves render the manifests.
func (p *prover) factorExactly(ctx context.Context) (factor.Result, error) {
	var instances []factor.Instance
	for _, leaf := range p.manifests.Leaves {
		instances = append(instances, p.instance(leaf))
	}
	for {
		factored, err := factor.Modules(instances, p.factorOptions())
		if err != nil {
			return factor.Result{}, err
		}
		blamed, failure := p.try(ctx, factored)
		if failure == nil {
			return factored, nil
		}
		if !p.retreat(blamed, factored.Untyped) {
			return factor.Result{}, failure
		}
	}
}

// retreat chooses a plainer form for the next round, and reports whether there is one.
// First objects move to `resources`. If that does not help, their apps start again without the last pass.
func (p *prover) retreat(blamed map[objectKey]bool, untyped []factor.Untyped) bool {
	typed := maps.Clone(blamed)
	for _, object := range untyped {
		delete(typed, objectKey{object.Leaf, object.ID})
	}
	before := len(p.untyped)
	maps.Copy(p.untyped, typed)
	if len(p.untyped) > before {
		return true
	}
	before = len(p.plain)
	for key := range blamed {
		if app := key.leaf.App; !p.plain[app] {
			p.plain[app] = true
			maps.DeleteFunc(p.untyped, func(it objectKey, _ bool) bool { return it.leaf.App == app })
		}
	}
	return len(p.plain) > before
}

// try renders modules, and returns what is wrong with them and the objects that may be to blame.
func (p *prover) try(ctx context.Context, factored factor.Result) (map[objectKey]bool, error) {
	blamed := map[objectKey]bool{}
	rendered, err := p.alone(ctx, p.destination, filesOf(factored))
	if failure, failed := errors.AsType[*render.Failure](err); failed {
		return p.failingObjects(ctx, failure, factored.Untyped), p.withSources(failure)
	}
	if err != nil {
		return nil, err
	}
	differences, err := p.manifests.compare(rendered)
	if err != nil || len(differences.Objects) == 0 {
		return nil, err
	}
	for _, object := range differences.Objects {
		leaf, _ := tree.ParseID(object.Owner)
		blamed[objectKey{leaf, object.ID}] = true
	}
	const reason = "These objects do not come back from Pkl as they went in, even from `resources`.\n" +
		"Change the values shown, or leave the objects out and add them by hand."
	return blamed, &Mismatch{differences, reason}
}

// failingObjects finds the typed objects that make leaves fail. It renders each in a leaf of its own,
// since Pkl stops at a leaf's first error. If none fails by itself, it returns all objects of those leaves.
func (p *prover) failingObjects(
	ctx context.Context, failure *render.Failure, untyped []factor.Untyped,
) map[objectKey]bool {
	isUntyped := map[objectKey]bool{}
	for _, object := range untyped {
		isUntyped[objectKey{object.Leaf, object.ID}] = true
	}
	all := map[objectKey]bool{}
	probes := map[tree.ID]objectKey{}
	var instances []factor.Instance
	for _, leaf := range failedLeaves(failure) {
		for _, object := range p.manifests.objects[leaf] {
			key := objectKey{leaf, object.ID}
			all[key] = true
			if !isUntyped[key] && !p.untyped[key] {
				name := fmt.Sprintf("probe%d", len(probes))
				probe := tree.ID{App: name, Env: name, Cluster: name}
				probes[probe] = key
				instances = append(instances, factor.Instance{Leaf: probe, Objects: []manifest.Object{object.Object}})
			}
		}
	}
	options := p.factorOptions()
	options.Untyped = nil
	options.Origin = func(probe tree.ID, id manifest.ID) factor.Origin { return p.origin(probes[probe].leaf, id) }
	factored, err := factor.Modules(instances, options)
	if err == nil && len(instances) > 1 {
		_, err = p.alone(ctx, p.destination, filesOf(factored))
	}
	failing := map[objectKey]bool{}
	if failure, failed := errors.AsType[*render.Failure](err); failed {
		for _, probe := range failedLeaves(failure) {
			failing[probes[probe]] = true
		}
	}
	if len(failing) == 0 {
		return all
	}
	return failing
}

func failedLeaves(failure *render.Failure) (leaves []tree.ID) {
	for _, found := range failure.Problems {
		for _, name := range found.Leaves {
			leaf, _ := tree.ParseID(name)
			leaves = append(leaves, leaf)
		}
	}
	slices.SortFunc(leaves, tree.ID.Compare)
	return slices.Compact(leaves)
}
