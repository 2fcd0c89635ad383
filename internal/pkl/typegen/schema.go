package typegen

import (
	"encoding/json"
	"slices"

	"fleetgen/internal/pkl/edit"
)

// Schema is the part of an OpenAPI v3 schema that decides a Pkl type.
// It decodes from an API server's documents and from a CRD's openAPIV3Schema alike.
type Schema struct {
	Ref                  string             `json:"$ref"`
	AllOf                []*Schema          `json:"allOf"`
	Type                 string             `json:"type"`
	Format               string             `json:"format"`
	Description          string             `json:"description"`
	Default              json.RawMessage    `json:"default"`
	Nullable             bool               `json:"nullable"`
	Enum                 []json.RawMessage  `json:"enum"`
	Items                *Schema            `json:"items"`
	MinItems             int                `json:"minItems"`
	Properties           map[string]*Schema `json:"properties"`
	Required             []string           `json:"required"`
	AdditionalProperties *Additional        `json:"additionalProperties"`
	IntOrString          bool               `json:"x-kubernetes-int-or-string"`
	PreserveUnknown      bool               `json:"x-kubernetes-preserve-unknown-fields"`
	EmbeddedResource     bool               `json:"x-kubernetes-embedded-resource"`

	// Alternatives makes the type a union, of which the first member is the one that gets amended.
	// OpenAPI's oneOf is not read into it, because CRDs use that for validation and not for types.
	Alternatives []*Schema `json:"-"`
}

// Additional is the value of additionalProperties, which is a schema or a boolean.
type Additional struct {
	Allowed bool
	Schema  *Schema
}

// UnmarshalJSON implements json.Unmarshaler.
func (a *Additional) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &a.Allowed) == nil {
		return nil
	}
	a.Allowed = true
	return json.Unmarshal(data, &a.Schema)
}

// FormatQuantity is the Format of a Kubernetes quantity, for which OpenAPI has no word.
const FormatQuantity = "quantity"

// reference returns what the schema refers to. A reference with a description is wrapped in allOf.
func (s *Schema) reference() string {
	if s.Ref == "" && len(s.AllOf) == 1 && s.AllOf[0] != nil {
		return s.AllOf[0].Ref
	}
	return s.Ref
}

// isClass reports whether a Pkl class, which is closed, can hold every value of the schema.
func (s *Schema) isClass() bool {
	for name := range s.Properties {
		if _, err := edit.Identifier(name); err != nil {
			return false
		}
	}
	return len(s.Properties) > 0 && !s.isOpen() && !s.EmbeddedResource
}

func (s *Schema) isOpen() bool {
	return s.PreserveUnknown || s.AdditionalProperties != nil && s.AdditionalProperties.Allowed
}

// mustSet reports whether the user has to give a field: the server fills in one with a default,
// and a null is never rendered.
func (s *Schema) mustSet(name string) bool {
	field := s.Properties[name]
	return slices.Contains(s.Required, name) && field != nil && field.Default == nil && !field.Nullable
}
