package helm

import (
	"context"
	"fmt"
	"maps"
	"path"
	"strings"
	"sync"
)

func (r *Renderer) load(ctx context.Context, address chartAddress) (*chart, error) {
	return r.charts.Get(address, func() (*chart, error) {
		whole, err := r.assemble(ctx, address, 0)
		if err != nil {
			return nil, err
		}
		loaded := &chart{files: whole, digest: whole.digest()}
		loaded.usage = sync.OnceValue(func() *valuesUsage { return usageOf(whole, 0) })
		if address.inGit() {
			tree, err := r.repos.Open(ctx, address.url, address.version)
			loaded.uncommitted = err == nil && tree.Uncommitted(ctx, address.path)
		}
		return loaded, nil
	})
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

// assemble adds the dependencies that charts/ lacks, as `helm dependency build` would.
// That command is not used: it would follow file:// out of the repository, and wants repositories registered.
func (r *Renderer) assemble(ctx context.Context, address chartAddress, depth int) (files, error) {
	if depth > maxChartDepth {
		return nil, newFinding(BadSource, "%s depends on itself", address)
	}
	whole, err := r.read(ctx, address)
	if err != nil {
		return nil, err
	}
	vendored := whole.subcharts()
	declared := whole.declared().Dependencies
	locked := whole.metadata("Chart.lock", "requirements.lock").Dependencies
	added := map[chartAddress]bool{}
	for i, needed := range declared {
		if vendored[needed.Name] != nil || needed.Repository == "" {
			continue
		}
		if i < len(locked) && locked[i].Name == needed.Name && satisfies(locked[i].Version, needed.Version) {
			needed.Version = locked[i].Version
		}
		from := chartAddress{url: strings.TrimSuffix(needed.Repository, "/"), name: needed.Name, version: needed.Version}
		if relative, local := strings.CutPrefix(needed.Repository, "file://"); local {
			if !address.inGit() || path.IsAbs(relative) {
				return nil, newFinding(BadSource, "%s depends on %s, which is outside its repository",
					address, needed.Repository)
			}
			from = chartAddress{url: address.url, path: path.Join(address.path, relative), version: address.version}
		}
		if added[from] { // under another alias
			continue
		}
		added[from] = true
		subchart, err := r.assemble(ctx, from, depth+1)
		if err != nil {
			return nil, err
		}
		for name, data := range subchart {
			whole[fmt.Sprintf("charts/dependency-%d/%s", i, name)] = data
		}
	}
	return whole, nil
}
