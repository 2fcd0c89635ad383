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
}

func (p *prover) factor(leaves []tree.ID) (factor.Result, error) {
	instances := make([]factor.Instance, len(leaves))
	for i, id := range leaves {
		instances[i].Leaf = id
		for _, object := range p.manifests.objects[id] {
			instances[i].Objects = append(instances[i].Objects, object.Object)
		}
	}
	return factor.Modules(instances, factor.Options{
		Module:  p.destination.module,
		Untyped: func(leaf tree.ID, id manifest.ID) bool { return p.untyped[objectKey{leaf, id}] },
	})
}

// factorExactly finds modules that by themselves render the manifests.
// Each round but the last moves objects to `resources`.
func (p *prover) factorExactly(ctx context.Context) (factor.Result, error) {
	for {
		factored, err := p.factor(p.manifests.Leaves)
		if err != nil {
			return factor.Result{}, err
		}
		blamed, failure := p.try(ctx, factored)
		if failure == nil {
			return factored, nil
		}
		for _, object := range factored.Untyped {
			delete(blamed, objectKey{object.Leaf, object.ID})
		}
		before := len(p.untyped)
		maps.Copy(p.untyped, blamed)
		if len(p.untyped) == before {
			return factor.Result{}, failure
		}
	}
}

// try renders modules, and returns what is wrong with them and the objects that may be to blame.
func (p *prover) try(ctx context.Context, factored factor.Result) (map[objectKey]bool, error) {
	blamed := map[objectKey]bool{}
	rendered, err := p.alone(ctx, p.destination, factored.Modules)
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
// since Pkl stops at a leaf's first error. If none fails by itself, it returns them all.
func (p *prover) failingObjects(
	ctx context.Context, failure *render.Failure, untyped []factor.Untyped,
) map[objectKey]bool {
	isUntyped := map[objectKey]bool{}
	for _, object := range untyped {
		isUntyped[objectKey{object.Leaf, object.ID}] = true
	}
	typed := map[objectKey]bool{}
	probes := map[tree.ID]objectKey{}
	var instances []factor.Instance
	for _, leaf := range failedLeaves(failure) {
		for _, object := range p.manifests.objects[leaf] {
			if key := (objectKey{leaf, object.ID}); !isUntyped[key] {
				name := fmt.Sprintf("probe%d", len(probes))
				probe := tree.ID{App: name, Env: name, Cluster: name}
				typed[key] = true
				probes[probe] = key
				instances = append(instances, factor.Instance{Leaf: probe, Objects: []manifest.Object{object.Object}})
			}
		}
	}
	factored, err := factor.Modules(instances, factor.Options{Module: p.destination.module})
	if err == nil && len(instances) > 1 {
		_, err = p.alone(ctx, p.destination, factored.Modules)
	}
	failing := map[objectKey]bool{}
	if failure, failed := errors.AsType[*render.Failure](err); failed {
		for _, probe := range failedLeaves(failure) {
			failing[probes[probe]] = true
		}
	}
	if len(failing) == 0 {
		return typed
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
