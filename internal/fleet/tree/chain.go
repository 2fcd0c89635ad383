package tree

import (
	"net/url"
	"path/filepath"
	"slices"
	"sync"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/parallel"
	"fleetgen/internal/pkl/deps"
	"fleetgen/internal/pkl/syntax"
)

// namesake is how a module names the nearest module above it that has the same file name.
const namesake = "..."

// Chain returns the modules of the fleet that module inherits from, root first, without module itself.
func (f *Fleet) Chain(module string) []string {
	ancestors := slices.DeleteFunc(f.headers.follow(module, "").modules[1:], func(ancestor string) bool {
		return !files.Within(f.Dir, ancestor)
	})
	slices.Reverse(ancestors)
	return ancestors
}

// ending is why a chain goes no further.
type ending int

const (
	atGoal ending = iota
	unreadable
	noParent
	missingParent
	remoteParent
	inCycle
)

type chain struct {
	modules []string // the first module, then its ancestors
	ending  ending
}

func (c chain) last() string { return c.modules[len(c.modules)-1] }

// headerCache reads each module's header, and finds its parent, once.
type headerCache struct {
	links   sync.Map // path to link
	present parallel.Memo[string, bool]
}

type link struct {
	header syntax.Header
	err    error
	parent string
	ending ending // applies if there is no parent
}

func (c *headerCache) link(module string) link {
	cached, _ := c.links.Load(module)
	found, ok := cached.(link)
	if ok {
		return found
	}
	found.header, found.err = syntax.ReadHeader(module)
	switch {
	case found.err != nil:
		found.ending = unreadable
	case found.header.Keyword == "":
		found.ending = noParent
	default:
		found.parent, found.ending = c.findParent(module, found.header.Parent)
	}
	c.links.Store(module, found)
	return found
}

func (c *headerCache) read(module string) (syntax.Header, error) {
	found := c.link(module)
	return found.header, found.err
}

// follow climbs from module through its parents, as far as goal.
func (c *headerCache) follow(module, goal string) chain {
	modules := []string{module}
	for module != goal {
		found := c.link(module)
		if found.parent == "" {
			return chain{modules, found.ending}
		}
		if slices.Contains(modules, found.parent) {
			return chain{modules, inCycle}
		}
		module = found.parent
		modules = append(modules, module)
	}
	return chain{modules, atGoal}
}

// findParent finds the file that a module's `amends` or `extends` names. If there is none, the ending says why.
func (c *headerCache) findParent(module, uri string) (string, ending) {
	target := deps.ParseTarget(uri)
	if target.Form == deps.Remote || target.Form == deps.Dependency {
		return "", remoteParent
	}
	if parsed, err := url.Parse(uri); err == nil && target.Scheme == "file" {
		target.Path = parsed.Path // unescaped
	}
	if target.Form == deps.Local && filepath.IsAbs(target.Path) {
		target.Path = files.RealPath(target.Path)
	}
	for candidate := range target.Candidates(module) {
		if exists, _ := c.present.Get(candidate, func() (bool, error) { return files.Exists(candidate), nil }); exists {
			return candidate, atGoal
		}
	}
	return "", missingParent
}

// toRoot follows a layer or leaf towards the root module of its name.
func (f *Fleet) toRoot(module string) chain {
	return f.headers.follow(module, filepath.Join(f.Dir, filepath.Base(module)))
}

// Inherits reports whether a module amends or extends ancestor, directly or through other local modules.
func Inherits(module, ancestor string) bool {
	var headers headerCache
	return module != ancestor && headers.follow(module, ancestor).ending == atGoal
}
