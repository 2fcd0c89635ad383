package helm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// buildDependencies imitates `helm dependency build`, which Argo CD runs only if charts/ lacks a dependency.
// On the chart itself, that command would follow file:// out of the repository, and wants repositories registered.
func (r *Renderer) buildDependencies(ctx context.Context, address chartAddress, whole files) error {
	vendored := whole.subcharts()
	needed := whole.declared().Dependencies
	if !slices.ContainsFunc(needed, func(d dependency) bool { return vendored[d.Name] == nil }) {
		return nil
	}
	needed, err := whole.locked(address)
	if err != nil {
		return err
	}
	// Only the archives of dependencies that have no repository stay.
	maps.DeleteFunc(whole, func(name string, data []byte) bool {
		if path.Dir(name) != "charts" || path.Ext(name) != ".tgz" {
			return false
		}
		old, err := unpack(data)
		isOwn := func(d dependency) bool { return d.Repository == "" && d.Name == old.declared().Name }
		return err == nil && !slices.ContainsFunc(needed, isOwn)
	})
	for _, each := range needed {
		if each.Repository == "" {
			continue
		}
		subchart, err := r.readDependency(ctx, address, each)
		if err != nil {
			return err
		}
		// As an archive, it is beyond the parent's .helmignore.
		about := subchart.declared()
		name := strings.NewReplacer("/", "_", `\`, "_").Replace(about.Name + "-" + about.Version)
		if whole["charts/"+name+".tgz"], err = subchart.pack(); err != nil {
			return err
		}
	}
	return nil
}

func (r *Renderer) readDependency(ctx context.Context, parent chartAddress, needed dependency) (files, error) {
	relative, local := strings.CutPrefix(needed.Repository, "file://")
	if !local {
		url := strings.TrimSuffix(needed.Repository, "/")
		return r.pull(ctx, chartAddress{url: url, name: needed.Name, version: needed.Version})
	}
	if !parent.inGit() || path.IsAbs(relative) {
		return nil, newFinding(BadSource, "%s depends on %s, which is outside its repository", parent, needed.Repository)
	}
	address := chartAddress{url: parent.url, path: path.Join(parent.path, relative), version: parent.version}
	source, err := r.read(ctx, address)
	if err != nil {
		return nil, err
	}
	if version := source.declared().Version; !satisfies(version, needed.Version) {
		return nil, newFinding(BadSource, "%s needs %s at version %q, but %s has %q",
			parent, needed.Name, needed.Version, needed.Repository, version).
			WithHint("Correct the dependency's version, and run `helm dependency update` if the chart has a lock file.")
	}
	packaged, err := r.packaged(ctx, source)
	if refused, is := errors.AsType[*helmError](err); is {
		said := refused.text
		if !r.showSecrets {
			said = (&inputs{chart: &chart{files: source}}).redact(said)
		}
		return nil, newFinding(BadSource, "%s depends on %s, which Helm cannot load", parent, needed.Repository).
			WithHint("%s", said)
	}
	return packaged, err
}

// packaged is what Helm keeps of a file:// dependency: not what its own .helmignore names.
// `helm package` would not do, since it insists on the dependency's own dependencies.
func (p *program) packaged(ctx context.Context, source files) (files, error) {
	if source[".helmignore"] == nil {
		return source, nil
	}
	return p.packages.Get(source.digest(), func() (kept files, err error) {
		about := source.declared()
		needs, err := json.Marshal(dependency{Name: about.Name, Version: about.Version, Repository: "file://../source"})
		if err != nil {
			return nil, err
		}
		parent := files{
			"parent/Chart.yaml": fmt.Appendf(nil, "{apiVersion: v2, name: parent, version: 1.0.0, dependencies: [%s]}", needs),
		}
		err = p.inScratch(ctx, func(dir string) error {
			if err := errors.Join(parent.write(dir), source.write(filepath.Join(dir, "source"))); err != nil {
				return err
			}
			if _, err := p.run(ctx, dir, nil, "dependency", "build", "--skip-refresh", "parent"); err != nil {
				return err
			}
			kept, err = archiveIn(filepath.Join(dir, "parent", "charts"), "chart "+about.Name)
			return err
		})
		return kept, err
	})
}
