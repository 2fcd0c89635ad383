package factor

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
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

var (
	qualifiedClass   = regexp.MustCompile(`[a-z]+\.[A-Z]\w*`)
	classDeclaration = regexp.MustCompile(`(?ms)^(?:abstract )?class (\w+)[^{]*\{(.*)\}`)
)

func readCatalog(templates fs.FS) (*catalog, error) {
	c := &catalog{resources: &collection{name: "resources"}, byKind: map[[2]string]*collection{}, classes: map[string]*class{}}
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
	for _, it := range c.collections {
		fields := it.object.class.fields
		fields["metadata"] = c.class("base.Resource").fields["metadata"]
		c.byKind[[2]string{fields["apiVersion"].literals[0], fields["kind"].literals[0]}] = it
	}
	c.collections = append(c.collections, c.resources)
	return c, nil
}

func (c *catalog) addModule(module, source string) error {
	members, err := syntax.Parse(source)
	for _, member := range members {
		switch {
		case module == "Collections" && member.Kind == syntax.Property && !member.Has("local"):
			name := qualifiedClass.FindString(member.Type.In(source))
			c.collections = append(c.collections, &collection{member.Name, &pklType{class: c.class(name)}})
		case member.Kind == syntax.Declaration:
			if parts := classDeclaration.FindStringSubmatch(member.In(source)); parts != nil {
				err = errors.Join(err, c.addClass(module, parts[1], parts[2]))
			}
		}
	}
	return err
}

func (c *catalog) addClass(module, name, body string) error {
	fields, err := syntax.Parse(body)
	declared := c.class(module + "." + name)
	for _, field := range fields {
		declared.fields[field.Name] = c.parseAnnotation(module, field.Type.In(body))
		if declared.fields[field.Name].required {
			declared.required = append(declared.required, field.Name)
		}
	}
	return err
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
