package importyaml

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/author/importyaml/factor"
	"fleetgen/internal/author/scaffold"
	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/pkl/edit"
	"fleetgen/internal/pkl/syntax"
)

// offer is what new modules can use of a fleet's root module and templates.
type offer struct {
	features factor.Features
	imported []importedType
}

// importedType is a collection whose class `import crd` wrote.
type importedType struct {
	factor.Collection
	path string // of its module, within the templates
}

// parsed is a module and its members.
type parsed struct {
	path    string
	members []syntax.Member
}

// readOffer reads declarations and evaluates nothing. What it cannot read offers nothing, and the render reports it.
func (d *destination) readOffer() offer {
	var chain []parsed // from the root module to the template
	path := d.root()
	for !slices.ContainsFunc(chain, func(it parsed) bool { return it.path == path }) {
		text, isNew := d.missing[path]
		if !isNew {
			text, _ = os.ReadFile(path)
		}
		members, err := syntax.Parse(string(text))
		if err != nil {
			break
		}
		if tree.IsTemplate(path) || isNew && filepath.Base(path) == tree.TemplateName {
			return offerOf(chain, parsed{path, members})
		}
		chain = append(chain, parsed{path, members})
		header, _ := syntax.ReadHeader(path)
		if isNew {
			header.Parent = scaffold.TemplateURI(d.dir, d.home)
		}
		if header.Parent == "" {
			break
		}
		path = filepath.Join(filepath.Dir(path), filepath.FromSlash(header.Parent))
	}
	return offer{}
}

func offerOf(chain []parsed, template parsed) (o offer) {
	has := func(name string) bool {
		isNamed := func(it syntax.Member) bool { return it.Kind == syntax.Property && it.Name == name }
		// A block amends the template's property. Anything else may be one that the fleet had first.
		isOwn := func(it syntax.Member) bool {
			return isNamed(it) && !it.Has("local") && (it.Has("hidden") || it.Type.Kind != syntax.NoType || !it.Value.Empty())
		}
		return slices.ContainsFunc(template.members, isNamed) &&
			!slices.ContainsFunc(chain, func(it parsed) bool { return slices.ContainsFunc(it.members, isOwn) })
	}
	o.features = factor.Features{Upstream: has("upstream"), Finish: has("finish"), ImageTags: has("imageTags")}
	for _, module := range chain {
		for _, member := range module.members {
			it, isImported := module.importedType(member, filepath.Dir(template.path))
			if isImported && !slices.ContainsFunc(o.imported, func(other importedType) bool { return other.Name == it.Name }) {
				o.imported = append(o.imported, it)
			}
		}
	}
	return o
}

// importedType recognises the declaration that `import crd` prints: a Mapping<String, module.Class> with a value.
func (p parsed) importedType(member syntax.Member, templatesDir string) (importedType, bool) {
	if member.Kind != syntax.Property || len(member.Modifiers) > 0 || member.Value.Empty() ||
		member.Type.Name != "Mapping" || len(member.Type.Parts) != 2 {
		return importedType{}, false
	}
	module, class, _ := strings.Cut(member.Type.Parts[1].Name, ".")
	i := slices.IndexFunc(p.members, func(it syntax.Member) bool {
		return it.Declares(syntax.Import) && it.ImportName() == module
	})
	if i < 0 || class == "" {
		return importedType{}, false
	}
	file := filepath.Join(filepath.Dir(p.path), filepath.FromSlash(p.members[i].Declared.URI))
	within, isInside := files.Relative(filepath.Join(templatesDir, crdsDir), file)
	text, err := os.ReadFile(file)
	if !isInside || err != nil {
		return importedType{}, false
	}
	collection := factor.Collection{Name: member.Name, Class: class, Module: text}
	return importedType{collection, filepath.Join(crdsDir, within)}, true
}

const crdsDir = "crds"

func (o offer) collections() (collections []factor.Collection) {
	for _, it := range o.imported {
		collections = append(collections, it.Collection)
	}
	return collections
}

// trialRoot returns a root module that adds only the imported collections, and their types, for the templates in home.
func (o offer) trialRoot(root, home string) scaffold.Sources {
	uri := scaffold.TemplateURI(filepath.Dir(root), home)
	sources := scaffold.Sources{}
	var imports, collections strings.Builder
	for i, it := range o.imported {
		file := filepath.Join(filepath.Dir(filepath.FromSlash(uri)), it.path)
		sources[filepath.Join(filepath.Dir(root), file)] = it.Module
		fmt.Fprintf(&imports, "import %s as types%d\n", edit.Quote(filepath.ToSlash(file)), i)
		class := fmt.Sprintf("types%d.`%s`", i, it.Class)
		fmt.Fprintf(&collections, "`%s`: Mapping<String, %s> = resourceMapping(%s)\n", it.Name, class, class)
	}
	sources[root] = fmt.Appendf(nil, "extends %s\n%s%s", edit.Quote(uri), imports.String(), collections.String())
	return sources
}

// refusals names the objects that need more than the fleet offers.
func (o offer) refusals(manifests *Manifests) (problems problem.List) {
	for object := range manifests.all() {
		if factor.IsEncrypted(object.Object) && !o.features.Upstream {
			problems = append(problems, object.problem("%s is encrypted by SOPS, and keeps its text only in `upstream`, "+
				"which this fleet lacks", object.ID).
				WithHint("Run `fleetgen init --upgrade`. If the fleet has an `upstream` of its own, rename that."))
		}
	}
	return problems
}
