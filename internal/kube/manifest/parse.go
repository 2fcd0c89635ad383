package manifest

import (
	"maps"
	"strings"
)

// Value is data of any shape: a map[string]Value, a []Value, a string, a bool, nil,
// or a json.Number, which keeps every digit.
type Value = any

// Object is one manifest, as Kubernetes reads it.
type Object struct {
	ID     ID
	Fields map[string]Value
}

// Parse reads the objects of a YAML stream or a JSON file. A List stands for its items.
// Documents that are no Kubernetes objects are passed over, as Argo CD passes them over.
func Parse(data []byte) ([]Object, error) {
	contents, err := ParseAll(data)
	return contents.Objects, err
}

// Contents is all the data of a file.
type Contents struct {
	Objects []Object
	Others  []Value // the documents and List items that are neither objects nor empty
}

// ParseAll is [Parse], but passes nothing over.
func ParseAll(data []byte) (Contents, error) {
	documents, err := ReadDocuments(data)
	var contents Contents
	for _, document := range Unwrap(documents) {
		if object, isObject := ObjectOf(document.Value); isObject {
			contents.Objects = append(contents.Objects, object)
		} else {
			contents.Others = append(contents.Others, document.Value)
		}
	}
	return contents, err
}

// Unwrap replaces each List by its items, each with its own line or, failing that, the List's.
func Unwrap(documents []Document) (unwrapped []Document) {
	var add func(document Document)
	add = func(document Document) {
		if items, isList := itemsOf(document.Value); isList {
			for i, item := range items {
				line := document.Line
				if len(document.itemLines) == len(items) {
					line = document.itemLines[i]
				}
				add(Document{Line: line, Value: item})
			}
		} else if document.Value != nil {
			unwrapped = append(unwrapped, Document{Line: document.Line, Value: document.Value, Text: document.Text})
		}
	}
	for _, document := range documents {
		add(document)
	}
	return unwrapped
}

func itemsOf(value Value) (items []Value, isList bool) {
	object, _ := ObjectOf(value)
	items, isList = object.Fields["items"].([]Value)
	kind, named := strings.CutSuffix(object.ID.Kind, "List")
	if !isList || !named || kind == "" {
		return items, isList && named
	}
	// The API's own lists, such as SecretList, have no name and leave out their items' type.
	typed := make([]Value, len(items))
	for i, item := range items {
		fields, isMap := item.(map[string]Value)
		if !isMap {
			return nil, false
		}
		whole := map[string]Value{"apiVersion": object.Fields["apiVersion"], "kind": kind}
		maps.Copy(whole, fields)
		typed[i] = whole
	}
	return typed, object.ID.Name == ""
}

// ObjectOf reports whether a value has an apiVersion and a kind.
func ObjectOf(value Value) (Object, bool) {
	fields, _ := value.(map[string]Value)
	apiVersion, _ := fields["apiVersion"].(string)
	kind, _ := fields["kind"].(string)
	if apiVersion == "" || kind == "" {
		return Object{}, false
	}
	id := ID{Group: groupOf(apiVersion), Kind: kind}
	id.Namespace, _ = At(fields, "metadata", "namespace").(string)
	id.Name, _ = At(fields, "metadata", "name").(string)
	return Object{ID: id, Fields: fields}, true
}
