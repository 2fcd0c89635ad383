package redact

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"fleetgen/internal/base/files"
	"fleetgen/internal/fleet/sources"
	"fleetgen/internal/kube/secret"
	"fleetgen/internal/pkl/deps"
	"fleetgen/internal/pkl/syntax"
)

// file is a module. One of the vendored templates has no units: all of it is public.
type file struct {
	*sources.Module
	tokens   []syntax.Token // without comments
	units    []*unit
	declared map[string]bool // the properties that a module below may override
	imports  []string        // the files that it amends, extends or imports
	targets  []string        // of its imports and reads, as written

	known *secret.Vocabulary
}

// closure returns a module and all that it imports, however indirectly.
func (r *Redactor) closure(module string) (all []*file) {
	seen := map[string]bool{}
	for queue := []string{module}; len(queue) > 0; queue = queue[1:] {
		if !seen[queue[0]] {
			seen[queue[0]] = true
			f := r.fileAt(queue[0])
			all = append(all, f)
			queue = append(queue, f.imports...)
		}
	}
	return all
}

func (r *Redactor) fileAt(path string) *file {
	if r.files[path] != nil {
		return r.files[path]
	}
	f := &file{Module: &sources.Module{Path: path}, declared: map[string]bool{}}
	r.files[path] = f
	if info, err := os.Stat(path); err != nil {
		return f
	} else if limit := r.options.Limits.FileBytes; limit > 0 && info.Size() > limit || !sources.IsModule(path) {
		f.units = []*unit{opaqueUnit(path)}
		return f
	}
	f.Module = r.index.Module(path)
	tokens := syntax.Tokens(f.Text)
	references := syntax.References(f.Text, tokens)
	f.tokens = slices.DeleteFunc(tokens, func(token syntax.Token) bool { return token.Kind == syntax.Comment })
	slices.SortStableFunc(f.tokens, func(a, b syntax.Token) int { return a.Offset - b.Offset })
	f.declare()
	if r.isUsers(path) {
		f.split()
	}
	for _, reference := range references {
		r.follow(f, reference)
	}
	return f
}

func (f *file) declare() {
	members, _ := f.Members() // a module that does not parse declares nothing
	amends := f.amends()
	for _, member := range members {
		if !amends || len(member.Modifiers) > 0 {
			f.declared[member.Name] = true
		}
	}
}

func (f *file) amends() bool {
	return slices.ContainsFunc(f.tokens, func(token syntax.Token) bool { return token.Text == "amends" })
}

// The standard library and the packages of Kubernetes types hold no values. Any other package might make Secrets.
var onlyTypes = regexp.MustCompile(`^pkl:|[@/]k8s[@/]`)

// follow links the units on a reference's line with what it names.
func (r *Redactor) follow(f *file, reference syntax.Reference) {
	f.targets = append(f.targets, reference.Target)
	units := f.unitsAt(reference.Line, "")
	if !reference.Module {
		for _, u := range units {
			u.reads = true
		}
		return
	}
	targets, local := r.resolve(f.Path, reference)
	f.imports = append(f.imports, targets...)
	for _, u := range units {
		u.holdsSecrets = u.holdsSecrets || !local && !onlyTypes.MatchString(reference.Target)
		for _, target := range targets {
			for _, imported := range r.closure(target) {
				u.uses = append(u.uses, imported.Path)
			}
		}
	}
}

// resolve finds the modules that an import names. For a glob, those are all below its fixed part.
func (r *Redactor) resolve(from string, reference syntax.Reference) (found []string, local bool) {
	target := deps.ParseTarget(reference.Target)
	if reference.Computed || target.Form == deps.Remote || target.Form == deps.Dependency {
		return nil, false
	}
	if reference.Glob {
		target = target.BeforeWildcard()
	}
	for candidate := range target.Candidates(from) {
		if info, err := os.Stat(candidate); err == nil && !info.IsDir() {
			return []string{candidate}, true
		} else if err == nil && reference.Glob && files.Within(r.options.Root, candidate) {
			return modulesBelow(candidate), true
		}
	}
	return nil, true
}

func modulesBelow(dir string) (modules []string) {
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error { // nor can Pkl read what fails here
		if filepath.Ext(path) == ".pkl" {
			modules = append(modules, path)
		}
		return nil
	})
	return modules
}

// unitsAt returns the units on a line. Without a line, it returns those that use a name, or all.
func (f *file) unitsAt(line int, name string) (units []*unit) {
	for _, u := range f.units {
		if u.firstLine <= line && line <= u.lastLine || line == 0 && (name == "" || slices.Contains(u.uses, name)) {
			units = append(units, u)
		}
	}
	return units
}
