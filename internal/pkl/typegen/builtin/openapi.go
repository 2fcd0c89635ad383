package builtin

import (
	"encoding/json"
	"fmt"
	"strings"

	"fleetgen/internal/pkl/typegen"
)

const refPrefix = "#/components/schemas/"

// Get returns the body that an API server serves at a path.
type Get func(path string) ([]byte, error)

// readDefinitions returns the schemas of the catalog's API groups, by reference.
func readDefinitions(get Get) (map[string]typegen.Definition, error) {
	definitions := map[string]typegen.Definition{}
	read := map[string]bool{}
	for _, c := range catalog {
		if read[c.apiVersion] {
			continue
		}
		read[c.apiVersion] = true
		var document struct {
			Components struct{ Schemas map[string]*typegen.Schema }
		}
		path := "/openapi/v3/apis/" + c.apiVersion
		if c.apiVersion == "v1" {
			path = "/openapi/v3/api/v1"
		}
		if err := getJSON(get, path, &document); err != nil {
			return nil, err
		}
		for id, schema := range document.Components.Schemas {
			// The "defaults" of built-in types are Go's zero values, which the server goes on to refuse.
			for _, field := range schema.Properties {
				field.Default = nil
			}
			// An id ends in group.version.Name, as io.k8s.api.apps.v1.Deployment does.
			parts := strings.Split(id, ".")
			if len(parts) < 3 {
				return nil, fmt.Errorf("%s: cannot tell the group of %s", path, id)
			}
			group := parts[len(parts)-3]
			name := parts[len(parts)-1]
			definitions[refPrefix+id] = typegen.Definition{Module: group, Name: name, Schema: schema}
		}
	}
	return definitions, nil
}

func getJSON[T any](get Get, path string, into *T) error {
	body, err := get(path)
	if err == nil {
		err = json.Unmarshal(body, into)
	}
	if err != nil {
		return fmt.Errorf("reading %s: %w", path, err)
	}
	return nil
}

// module returns the name of the module that holds the collection's kind.
func (c collection) module() string {
	group, _, named := strings.Cut(c.apiVersion, "/")
	if !named {
		return "core"
	}
	module, _, _ := strings.Cut(group, ".")
	return module
}

func (c collection) class() string { return c.module() + "." + c.kind }
