package importcrd

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/pkl/deps"
	"fleetgen/internal/pkl/syntax"
)

// Host is the module that can declare a root module's collections: the root itself,
// unless it amends a library, which Pkl may not let it extend.
type Host struct {
	Path      string
	Header    syntax.Header
	Templates string // the directory of the template that it builds on

	taken    map[string]bool // names in use, from the root up
	imported map[string]bool // by absolute path
}

// findHosts returns the hosts of a fleet's root modules, which all build on one directory of templates.
func findHosts(fleet *tree.Fleet) ([]Host, error) {
	var hosts []Host
	for _, root := range fleet.Roots {
		host, err := hostOf(filepath.Join(fleet.Dir, root))
		switch {
		case err != nil:
			return nil, err
		case host.Templates == "", slices.ContainsFunc(hosts, func(other Host) bool { return other.Path == host.Path }):
		case len(hosts) > 0 && hosts[0].Templates != host.Templates:
			return nil, problem.In(host.Path, "builds on other templates than %s", problem.Path(hosts[0].Path)).
				WithHint("Point the fleet's root modules at one %s.", tree.TemplateName)
		default:
			hosts = append(hosts, host)
		}
	}
	if len(hosts) == 0 {
		return nil, problem.In(fleet.Dir, "no root module builds on a copy of fleetgen's template, which the types need").
			WithHint("Write one with `fleetgen init`, and have the root module extend templates/%s.", tree.TemplateName)
	}
	return hosts, nil
}

func hostOf(root string) (Host, error) {
	host := Host{taken: map[string]bool{"output": true}, imported: map[string]bool{}}
	seen := map[string]bool{}
	for module := root; !seen[module]; {
		seen[module] = true
		header, err := syntax.ReadHeader(module)
		if err == nil {
			err = host.note(module, header)
		}
		if err != nil {
			return Host{}, problem.In(module, "cannot be read: %v", files.Cause(err))
		}
		if !isRelative(header.Parent) {
			break
		}
		parent := resolve(module, header.Parent)
		if host.Path == "" && (header.Keyword == "extends" || tree.IsTemplate(parent)) {
			host.Path = module
			host.Header = header
		}
		if tree.IsTemplate(parent) {
			host.Templates = filepath.Dir(parent)
		}
		module = parent
	}
	return host, nil
}

// note records the names that a module declares, and what it imports.
func (h *Host) note(module string, header syntax.Header) error {
	text, err := os.ReadFile(module)
	if err != nil {
		return err
	}
	source := string(text)
	members, err := syntax.Parse(source)
	if err != nil {
		return err
	}
	for _, member := range members {
		// A module that amends declares only local members.
		if header.Keyword != "amends" || member.Has("local") {
			h.taken[member.Name] = true
		}
	}
	tokens := syntax.Tokens(source)
	for _, reference := range syntax.References(source, tokens) {
		if reference.Module && isRelative(reference.Target) {
			h.imported[resolve(module, reference.Target)] = true
			h.taken[strings.TrimSuffix(path.Base(reference.Target), ".pkl")] = true
		}
	}
	for i := 1; i < len(tokens); i++ {
		if tokens[i-1].Text == "as" {
			h.taken[tokens[i].Text] = true
		}
	}
	return nil
}

func isRelative(uri string) bool {
	target := deps.ParseTarget(uri)
	return uri != "" && target.Scheme == "" && target.Form != deps.Dependency && !path.IsAbs(target.Path)
}

// resolve returns the file that a relative URI in module names or, if there is none, the last that Pkl would try.
func resolve(module, uri string) (file string) {
	for file = range deps.ParseTarget(uri).Candidates(module) {
		if files.Exists(file) {
			break
		}
	}
	return file
}
