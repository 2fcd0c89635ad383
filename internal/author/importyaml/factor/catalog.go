package factor

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/pkl/syntax"
)

// collection is a property of the template that holds objects.
type collection struct {
	name   string
	object *pklType // nil for `resources`
}

// catalog is what the template's own source says about its types, so the two cannot drift apart.
type catalog struct {
	collections []*collection // in the template's order
	resources   *collection
	byKind      map[[2]string]*collection // by apiVersion and kind
	classes     map[string]*class         // by module.Name
}

// Collection is one that a fleet has declared, for a type from `import crd`.
type Collection struct {
	Name   string
	Class  string
	Module []byte // the source that declares Class
}

func readCatalog(templates fs.FS, added []Collection) (*catalog, error) {
	c := &catalog{
		resources: &collection{name: "resources"},
		byKind:    map[[2]string]*collection{},
		classes:   map[string]*class{},
	}
	files, err := fs.Glob(templates, "k8s/*.pkl")
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		text, err := fs.ReadFile(templates, file)
		if err != nil {
			return nil, err
		}
		if err := c.addModule(strings.TrimSuffix(path.Base(file), ".pkl"), string(text)); err != nil {
			return nil, fmt.Errorf("the built-in %s: %w", file, err)
		}
	}
	for i, it := range added {
		module := fmt.Sprint("added", i)
		if err := c.addModule(module, string(it.Module)); err != nil {
			return nil, fmt.Errorf("the type of the collection %s: %w", it.Name, err)
		}
		c.collections = append(c.collections, &collection{it.Name, &pklType{class: c.class(module + "." + it.Class)}})
	}
	for _, it := range c.collections {
		fields := it.object.class.fields
		fields["metadata"] = c.class("base.Resource").fields["metadata"]
		// A class that someone wrote by hand may leave its kind open.
		kind := [2]string{fields["apiVersion"].onlyValue(), fields["kind"].onlyValue()}
		if c.byKind[kind] == nil {
			c.byKind[kind] = it
		}
	}
	c.collections = append(c.collections, c.resources)
	return c, nil
}

func (c *catalog) addModule(module, source string) error {
	members, err := syntax.Parse(source)
	if err != nil {
		return err
	}
	for _, member := range members {
		switch {
		case module == "Collections" && member.Kind == syntax.Property && len(member.Modifiers) == 0:
			object := &pklType{class: c.class(classOfEntries(source, member.Type))}
			c.collections = append(c.collections, &collection{member.Name, object})
		case member.Declares(syntax.Class):
			c.addClass(module, source, member)
		}
	}
	return nil
}

// classOfEntries returns the C of Mapping<String, C>, or of Mapping<String, Typed(this is C)>.
func classOfEntries(source string, mapping syntax.Type) string {
	entry := mapping.Parts[1]
	if len(entry.Constraints) > 0 {
		return strings.TrimPrefix(entry.Constraints[0].In(source), "this is ")
	}
	return entry.Name
}

func (c *catalog) addClass(module, source string, declaration syntax.Member) {
	declared := c.class(module + "." + declaration.Name)
	for _, field := range declaration.Declared.Body.Members {
		if field.Kind != syntax.Property || field.Has("hidden") || field.Has("local") {
			continue
		}
		declared.fields[field.Name] = c.fieldType(module, source, field.Type)
		if declared.fields[field.Name].required {
			declared.required = append(declared.required, field.Name)
		}
	}
}

// class returns the class of that name, whose fields may be yet to be read.
func (c *catalog) class(name string) *class {
	if c.classes[name] == nil {
		c.classes[name] = &class{fields: map[string]*pklType{}}
	}
	return c.classes[name]
}

// collectionOf returns where an object belongs and, if that is `resources`, why.
func (c *catalog) collectionOf(object manifest.Object) (home *collection, reason string) {
	apiVersion, _ := object.Fields["apiVersion"].(string)
	home = c.byKind[[2]string{apiVersion, object.ID.Kind}]
	if home == nil {
		return c.resources, fmt.Sprintf("there is no type for %s %s", apiVersion, object.ID.Kind)
	}
	if reason := home.object.refusal(object.Fields); reason != "" {
		return c.resources, strings.TrimPrefix(reason, ".")
	}
	return home, ""
}
