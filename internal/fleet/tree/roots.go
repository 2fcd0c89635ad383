package tree

import (
	"path/filepath"
	"slices"

	"fleetgen/internal/base/files"
)

// fleetAround returns the fleet that start is, holds as fleet/, or lies in.
// Leaves are the best evidence; without any, a stray module far above must not pass for a root.
func (c *headerCache) fleetAround(start string) (string, bool) {
	if c.hasLeaves(start) {
		return start, true
	}
	if held := files.RealPath(filepath.Join(start, defaultDir)); c.hasLeaves(held) || c.hasLeaflessRoot(held) {
		return held, true
	}
	above := upwards(start)[1:]
	if index := slices.IndexFunc(above, c.hasLeaves); index >= 0 {
		return above[index], true
	}
	for _, dir := range above[:min(len(above), leafDepth)] {
		if c.hasLeaflessRoot(dir) && (filepath.Base(dir) == defaultDir || recursOnTheWay(dir, start)) {
			return dir, true
		}
	}
	return start, c.hasLeaflessRoot(start)
}

func (c *headerCache) hasLeaves(dir string) bool {
	_, found := findAtDepth(dir, c.withoutLayers(dir, moduleNames(namesIn(dir))), leafDepth)
	return found
}

func (c *headerCache) hasLeaflessRoot(dir string) bool {
	return len(c.leaflessRoots(dir, moduleNames(namesIn(dir)))) > 0
}

// recursOnTheWay reports whether a module of dir has a namesake between dir and start.
func recursOnTheWay(dir, start string) bool {
	names := moduleNames(namesIn(dir))
	for ; start != dir; start = filepath.Dir(start) {
		if _, found := findAtDepth(start, names, 0); found {
			return true
		}
	}
	return false
}

// leaflessRoots picks the roots among the modules of a directory that has no leaves to tell by.
func (c *headerCache) leaflessRoots(dir string, modules []string) []string {
	modules = c.withoutLayers(dir, modules)
	return slices.DeleteFunc(slices.Clone(modules), func(name string) bool {
		_, hasAppLayer := findAtDepth(dir, []string{name}, 1)
		_, hasEnvLayer := findAtDepth(dir, []string{name}, 2)
		if name == defaultRoot || hasAppLayer || hasEnvLayer {
			return false
		}
		header, _ := c.read(filepath.Join(dir, name))
		if header.Keyword == "" {
			// A library, or an open template, unless there is nothing else that it could serve.
			return len(modules) > 1 || header.Open
		}
		return slices.Contains(modules, defaultRoot)
	})
}

// withoutLayers drops the modules of dir that inherit from a namesake higher up.
func (c *headerCache) withoutLayers(dir string, modules []string) []string {
	return slices.DeleteFunc(slices.Clone(modules), func(name string) bool {
		module := filepath.Join(dir, name)
		if header, _ := c.read(module); header.Parent == namesake {
			return true
		}
		return slices.ContainsFunc(c.follow(module, "").modules[1:], func(ancestor string) bool {
			return filepath.Base(ancestor) == name && files.Within(filepath.Dir(ancestor), dir)
		})
	})
}
