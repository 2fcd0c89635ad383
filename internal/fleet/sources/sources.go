// Package sources is the index of a fleet's Pkl modules: it reads and parses each one once, when it is first needed.
package sources

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/parallel"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/pkl/syntax"
)

// Index holds the modules that have been asked for. It is safe for concurrent use.
type Index struct {
	tree    *tree.Fleet
	base    *Index // of an index with drafts
	drafts  map[string]string
	modules parallel.Memo[string, *Module]
	layers  parallel.Memo[string, []*Module]
	entries parallel.Memo[string, []fs.DirEntry]
}

// Module is a file of Pkl.
type Module struct {
	Path    string
	Text    string // without a byte-order mark
	ReadErr error

	parse    sync.Once
	members  []syntax.Member
	parseErr error
}

// New returns an index that has read nothing yet.
func New(fleet *tree.Fleet) *Index { return &Index{tree: fleet} }

// With returns an index in which drafts, by absolute path, stand in for the texts of modules.
func (x *Index) With(drafts map[string]string) *Index {
	return &Index{tree: x.tree, base: x, drafts: drafts}
}

// Drafts returns what [Index.With] was given.
func (x *Index) Drafts() map[string]string { return x.drafts }

// Module returns the module at an absolute path. Its text is empty if there is no regular .pkl file.
func (x *Index) Module(path string) *Module {
	text, isDraft := x.drafts[path]
	if x.base != nil && !isDraft {
		return x.base.Module(path)
	}
	module, _ := x.modules.Get(path, func() (*Module, error) {
		if isDraft {
			return &Module{Path: path, Text: text}, nil
		}
		return load(path), nil
	})
	return module
}

func load(path string) *Module {
	if !IsModule(path) {
		return &Module{Path: path}
	}
	text, err := read(path)
	if err != nil {
		if info, statErr := os.Stat(path); statErr != nil || !info.Mode().IsRegular() {
			return &Module{Path: path}
		}
	}
	return &Module{Path: path, Text: text, ReadErr: err}
}

// IsModule tells by a file's name whether it holds Pkl.
func IsModule(path string) bool {
	return filepath.Ext(path) == ".pkl" || filepath.Base(path) == "PklProject"
}

// maxModuleBytes bounds the modules that no leaf loads, which the evaluator's own limit never meets.
const maxModuleBytes = 256 << 20

func read(path string) (string, error) {
	file, err := files.Open(path, 0)
	if err != nil {
		return "", err
	}
	defer file.Close()
	if file.Size > maxModuleBytes {
		return "", problem.In(path, "is over the limit of %d MiB for a module", maxModuleBytes>>20)
	}
	data, err := file.ReadAll(nil)
	return strings.TrimPrefix(string(data), "\uFEFF"), err
}

// Layers lists the modules that a module amends, from the root down, and then the module itself.
func (x *Index) Layers(path string) []*Module {
	layers, _ := x.layers.Get(path, func() (layers []*Module, _ error) {
		for _, layer := range append(x.tree.Chain(path), path) {
			layers = append(layers, x.Module(layer))
		}
		return layers, nil
	})
	return layers
}

// Above lists the layers, of all root modules, in a directory of the fleet and in those above it.
func (x *Index) Above(dir string) (layers []*Module) {
	for ; files.Within(x.tree.Dir, dir); dir = filepath.Dir(dir) {
		for _, name := range x.tree.Roots {
			layers = append(layers, x.Module(filepath.Join(dir, name)))
		}
		if dir == x.tree.Dir {
			break
		}
	}
	return layers
}

// AboveLeaf is [Index.Above] for a leaf's directory.
func (x *Index) AboveLeaf(id tree.ID) []*Module {
	return x.Above(filepath.Join(x.tree.Dir, id.App, id.Env, id.Cluster))
}

// Members parses the module. The callers share the result, and must not change it.
func (m *Module) Members() ([]syntax.Member, error) {
	m.parse.Do(func() { m.members, m.parseErr = syntax.Parse(m.Text) })
	return m.members, m.parseErr
}
