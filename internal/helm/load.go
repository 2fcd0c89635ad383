package helm

import (
	"context"
	"maps"
	"sync"
)

func (r *Renderer) load(ctx context.Context, address chartAddress) (*chart, error) {
	return r.charts.Get(address, func() (*chart, error) {
		whole, err := r.readWhole(ctx, address)
		if err != nil {
			return nil, err
		}
		loaded := &chart{files: whole, digest: whole.digest(), mentionsAPIs: whole.mentionAPIs(0)}
		loaded.skipsSchemas = r.copies != nil && whole.linksSchemas(0)
		loaded.usage = sync.OnceValue(func() *valuesUsage { return usageOf(whole, 0) })
		if address.inGit() && r.copies == nil {
			tree, err := r.repos.Open(ctx, address.url, address.version)
			loaded.uncommitted = err == nil && tree.Uncommitted(ctx, address.path)
		}
		return loaded, nil
	})
}

// readWhole returns a chart with its dependencies.
func (r *Renderer) readWhole(ctx context.Context, address chartAddress) (files, error) {
	if r.copies != nil {
		return r.readCopy(ctx, address)
	}
	whole, err := r.read(ctx, address)
	if err != nil {
		return nil, err
	}
	return whole, r.buildDependencies(ctx, address, whole)
}

func (r *Renderer) read(ctx context.Context, address chartAddress) (files, error) {
	if !address.inGit() {
		pulled, err := r.pull(ctx, address)
		return maps.Clone(pulled), err
	}
	tree, err := r.repos.Open(ctx, address.url, address.version)
	if err != nil {
		return nil, asFinding(err, address.String())
	}
	if _, err := tree.ReadFile(address.path + "/Chart.yaml"); err != nil {
		return nil, asFinding(err, address.String())
	}
	all, err := tree.ReadAll(address.path)
	return all, asFinding(err, address.String())
}
