package helm

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/bmatcuk/doublestar/v4"
)

// fileFinder finds the files that a source names. They lie beside the chart, or in the source that a leading
// $ref/ names.
type fileFinder struct {
	*Renderer
	app       spec
	from      source
	chart     *chart
	variables variables
}

// place is a path or a glob in a repository.
type place struct {
	url, name string
	list      func() []string
	read      func(name string) ([]byte, error)
}

func (p place) isGlob() bool { return strings.ContainsAny(p.name, "*?[") }

// valueFiles reads each file once: where it is first named, or else where a glob first matches it.
func (f fileFinder) valueFiles(ctx context.Context, helm *settings) (contents [][]byte, err error) {
	type file struct{ url, name string }
	named, taken := map[file]bool{}, map[file]bool{}
	places := make([]place, len(helm.ValueFiles))
	for i, name := range helm.ValueFiles {
		if places[i], err = f.locate(ctx, name); err != nil {
			return nil, err
		}
		named[file{places[i].url, places[i].name}] = !places[i].isGlob()
	}
	for _, at := range places {
		names, err := at.matches()
		if err != nil {
			return nil, err
		}
		if len(names) == 0 && !helm.IgnoreMissingValueFiles {
			return nil, fmt.Errorf("%s: %w", at.name, fs.ErrNotExist)
		}
		for _, name := range names {
			id := file{at.url, name}
			if taken[id] || at.isGlob() && named[id] {
				continue
			}
			taken[id] = true
			data, err := at.read(name)
			if err == nil {
				contents = append(contents, data)
			} else if !helm.IgnoreMissingValueFiles || !errors.Is(err, fs.ErrNotExist) {
				return nil, err
			}
		}
	}
	return contents, nil
}

// matches leaves the order to the library that Argo CD uses: with **, a folder's files precede its subfolders'.
func (p place) matches() ([]string, error) {
	if !p.isGlob() {
		return []string{p.name}, nil
	}
	matching := fstest.MapFS{}
	for _, name := range p.list() {
		if doublestar.MatchUnvalidated(p.name, name) {
			matching[name] = &fstest.MapFile{}
		}
	}
	names, err := doublestar.Glob(matching, p.name, doublestar.WithFilesOnly())
	if err != nil {
		return nil, newFinding(BadSource, "the values file %s is no valid glob", p.name)
	}
	return names, nil
}

func (f fileFinder) file(ctx context.Context, name string) ([]byte, error) {
	at, err := f.locate(ctx, name)
	if err != nil {
		return nil, err
	}
	return at.read(at.name)
}

func (f fileFinder) locate(ctx context.Context, name string) (place, error) {
	address := f.from.address()
	// Under `source` there are no refs, so a path may start with a variable.
	if strings.HasPrefix(name, "$") && f.app.Source == nil {
		ref, rest, _ := strings.Cut(name[1:], "/")
		at := slices.IndexFunc(f.app.Sources, func(s source) bool { return s.Ref == ref })
		if at < 0 {
			return place{}, newFinding(BadSource, "%s reads %s, but no source has the ref %q", address, name, ref)
		}
		address = f.app.Sources[at].address()
		name = "/" + rest
	}
	name = f.variables.expand(name)
	if strings.Contains(name, "://") {
		return place{}, fmt.Errorf("%s takes values from a URL, which fleetgen does not read; keep the file in git",
			f.from.address())
	}
	if !path.IsAbs(name) {
		name = path.Join(address.path, name)
	}
	name = path.Clean(strings.TrimLeft(name, "/"))
	if !address.inGit() {
		return place{address.url, name, f.chart.names, f.chart.read}, nil
	}
	tree, err := f.repos.Open(ctx, address.url, address.version)
	if err != nil {
		return place{}, err
	}
	return place{address.url, name, tree.Files, tree.ReadFile}, nil
}
