package tree

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"fleetgen/internal/base/files"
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
	links sync.Map // path to link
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
		var local bool
		found.ending = remoteParent
		if found.parent, local = resolve(module, found.header.Parent); local {
			found.ending = missingParent
		}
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

// resolve finds the file that uri names in module, by Pkl's rules. It is empty if there is none.
func resolve(module, uri string) (parent string, local bool) {
	switch parsed, err := url.Parse(uri); {
	case uri == namesake:
		return searchAbove(module, filepath.Base(module)), true
	case strings.HasPrefix(uri, namesake+"/"):
		return searchAbove(module, uri[len(namesake):]), true
	case err == nil && parsed.Scheme == "file":
		parent = files.RealPath(parsed.Path)
	case err == nil && parsed.Scheme != "", strings.HasPrefix(uri, "@"):
		return "", false
	case filepath.IsAbs(uri):
		parent = files.RealPath(uri)
	default:
		parent = filepath.Join(filepath.Dir(module), uri)
	}
	if !files.Exists(parent) {
		return "", true
	}
	return parent, true
}

func searchAbove(module, wanted string) string {
	for _, dir := range upwards(filepath.Dir(module))[1:] {
		if candidate := filepath.Join(dir, wanted); candidate != module && files.Exists(candidate) {
			return candidate
		}
	}
	return ""
}

// toRoot follows a layer or leaf towards the root module of its name.
func (f *Fleet) toRoot(module string) chain {
	return f.headers.follow(module, filepath.Join(f.Dir, filepath.Base(module)))
}
