package evaluator

import (
	"bytes"
	"crypto/rand"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	paths "fleetgen/internal/base/files"
	"fleetgen/internal/pkl/deps"
	"fleetgen/internal/pkl/syntax"
)

// alias gives Pkl, which knows a module by its path, the same paths for the modules that several roots have in common.
// Pkl sees each root at a base, and its varying directory under a name that is new for each call.
//
// That serves for all files in the varying directory and for modules outside it. A request that needs more,
// or that could tell an alias from a real path, has strayed: it is made again, with real paths from then on.
type alias struct {
	mutex   sync.Mutex
	varying string // from the root; empty once paths are real
	mark    string // is in every name that is made up
	root    string
	bases   []*base
	base    *base  // the root's
	dir     string // what Pkl takes for the varying directory
	strayed bool
}

// base stands for the roots that agree in all that Pkl has read outside their varying directories.
type base struct {
	path    string
	modules map[string]deps.Digest // by path from the root, absent ones too
}

var errStrayed = errors.New("this needs real paths")

// moveTo reports whether the root can have an earlier one's base.
func (a *alias) moveTo(root string, load func(path string) ([]byte, error)) (shared bool) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.varying == "" {
		return false
	}
	index := slices.IndexFunc(a.bases, func(b *base) bool { return b.fits(root, load) })
	if shared = index >= 0; !shared {
		index = len(a.bases)
		a.bases = append(a.bases, &base{path: a.newName(root), modules: map[string]deps.Digest{}})
	}
	a.root, a.base = root, a.bases[index]
	a.dir = a.newName(filepath.Join(a.base.path, a.varying))
	return shared
}

// kept lists the modules that Pkl will use for the root without reading them.
func (a *alias) kept() (modules []deps.Observation) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.varying == "" {
		return nil
	}
	for name, digest := range a.base.modules {
		modules = append(modules, deps.Observation{Path: filepath.Join(a.root, name), Digest: digest, Kept: true})
	}
	return modules
}

func (a *alias) inUse() bool {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	return a.varying != ""
}

func (a *alias) newName(path string) string { return path + "-" + a.mark + rand.Text() }

func (b *base) fits(root string, load func(path string) ([]byte, error)) bool {
	for name, digest := range b.modules {
		data, err := load(filepath.Join(root, name))
		if err != nil && !deps.Absent(err) || deps.SawFile(name, data, err == nil).Digest != digest {
			return false
		}
	}
	return true
}

// forPkl returns the path under which Pkl is to import a module.
func (a *alias) forPkl(module string) string {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.varying == "" {
		return module
	}
	if name, inside := paths.Relative(filepath.Join(a.root, a.varying), module); inside {
		return filepath.Join(a.dir, name)
	}
	return module // and strays
}

// realData returns the real path of a resource or a directory that Pkl asks for.
func (a *alias) realData(path string) (string, error) { return a.realPath(path, false) }

// realModule returns the real path of a module that Pkl asks for.
func (a *alias) realModule(path string) (string, error) { return a.realPath(path, true) }

func (a *alias) realPath(path string, isModule bool) (string, error) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	switch {
	case a.varying == "":
		return path, nil
	case slices.Contains(strings.Split(path, "/"), ".."):
	case strings.HasPrefix(path+"/", a.dir+"/"):
		return filepath.Join(a.root, a.varying) + strings.TrimPrefix(path, a.dir), nil
	// Under its own name, the varying directory would outlast the root in Pkl's memory.
	case isModule && strings.HasPrefix(path, a.base.path+"/") &&
		!paths.Within(filepath.Join(a.base.path, a.varying), filepath.Clean(path)):
		return a.root + strings.TrimPrefix(path, a.base.path), nil
	}
	a.strayed = true
	return "", errStrayed
}

// serve is told of each module, by its real path, before Pkl hears of its source or its absence.
func (a *alias) serve(path string, source []byte, present bool) error {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.varying == "" {
		return nil
	}
	name, _ := paths.Relative(a.root, filepath.Clean(path))
	if seesNames(path, string(source)) {
		a.strayed = true
		return errStrayed
	}
	if !paths.Within(a.varying, name) {
		a.base.modules[name] = deps.SawFile(path, source, present).Digest
	}
	return nil
}

// seesNames reports whether a module may ask what its directories are called. One that is marked as portable
// may still rely on their names within the root, unless it is the template's own.
func seesNames(path, source string) bool {
	tokens := syntax.Tokens(source)
	if !strings.HasSuffix(filepath.Dir(path), "/templates/internal") {
		tokens = slices.DeleteFunc(tokens, func(token syntax.Token) bool { return token.Kind == syntax.Comment })
	}
	return deps.SeesLocation(tokens) ||
		slices.ContainsFunc(tokens, func(token syntax.Token) bool { return token.Text == "relativePathTo" })
}

// giveUp reports whether a request must be made again, and if so turns to real paths.
// Errors and messages need those: they name files, and Pkl would not repeat a shared module's for the next root.
func (a *alias) giveUp(results []Result, failed bool) bool {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.varying == "" || !a.strayed && !failed && !slices.ContainsFunc(results, a.showsIn) {
		return false
	}
	a.varying = ""
	return true
}

func (a *alias) showsIn(result Result) bool {
	for name, data := range result.Files {
		if strings.Contains(name, a.mark) || bytes.Contains(data, []byte(a.mark)) {
			return true
		}
	}
	return len(result.Messages) > 0 || strings.Contains(result.Facts, a.mark)
}
