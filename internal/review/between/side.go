package between

import (
	"encoding/base64"
	"fmt"

	"fleetgen/internal/fleet/render"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/secret"
)

// side is what one leaf renders.
type side struct {
	objects []object
	texts   map[string][]byte // what is no object, by its file's path
	keys    map[string]bool   // of all maps in the objects
	names   names
}

type object struct {
	manifest.Object
	written     manifest.ID // without placeholders
	file        string
	deploysLeaf bool // it is the leaf's own Application
}

func read(leaf render.Leaf) (*side, error) {
	s := &side{texts: map[string][]byte{}, keys: map[string]bool{}}
	for _, file := range leaf.Files {
		if !manifest.IsManifestFile(file.Path) || len(file.Objects) == 0 {
			s.texts[file.Path] = append([]byte{}, file.Data...)
			continue
		}
		contents, err := manifest.ParseAll(file.Data)
		if err != nil {
			return nil, fmt.Errorf("cannot compare %s: %w", file.Path, err)
		}
		for _, parsed := range contents.Objects {
			s.objects = append(s.objects, object{parsed, parsed.ID, file.Path, file.Path == leaf.Application.File})
			s.collectKeys(parsed.Fields)
		}
		for _, other := range contents.Others {
			s.texts[file.Path] = manifest.AppendYAML(append(s.texts[file.Path], "---\n"...), other)
		}
	}
	return s, nil
}

func (s *side) collectKeys(value manifest.Value) {
	for key, field := range manifest.MapAt(value) {
		s.keys[key] = true
		s.collectKeys(field)
	}
	for _, entry := range manifest.ListAt(value) {
		s.collectKeys(entry)
	}
}

// neutralise puts placeholders into the objects. A key that the other leaf has too stays: it may be a field's name.
func (s *side) neutralise(otherKeys map[string]bool) {
	for i := range s.objects {
		o := &s.objects[i]
		fields := manifest.MapAt(s.neutral(o.Fields, secret.LevelOf(o.ID), otherKeys))
		fields["apiVersion"] = o.Fields["apiVersion"]
		fields["kind"] = o.Fields["kind"]
		if secret.Is(o.Fields) {
			s.neutraliseEncoded(manifest.MapAt(fields, "data"))
		}
		o.Fields = fields
		o.ID.Namespace = s.names.neutral(o.ID.Namespace)
		o.ID.Name = s.names.neutral(o.ID.Name)
	}
}

// neutral copies a value with placeholders. It leaves alone any text by which a secret is known to be one.
func (s *side) neutral(value manifest.Value, level secret.Level, otherKeys map[string]bool) manifest.Value {
	within := level.At(value)
	copied := value
	switch value := value.(type) {
	case string:
		copied = s.names.neutral(value)
	case []manifest.Value:
		entries := make([]manifest.Value, len(value))
		for i, entry := range value {
			entries[i] = s.neutral(entry, within, otherKeys)
		}
		copied = entries
	case map[string]manifest.Value:
		fields := make(map[string]manifest.Value, len(value))
		for key, field := range value {
			neutralKey := s.names.neutral(key)
			if _, taken := value[neutralKey]; taken || otherKeys[key] || within.Field(neutralKey) != within.Field(key) {
				neutralKey = key
			}
			fields[neutralKey] = s.neutral(field, within.Field(key), otherKeys)
		}
		if len(fields) == len(value) {
			copied = fields
		}
	}
	if level.At(copied) != within {
		return value
	}
	return copied
}

func (s *side) neutraliseEncoded(data map[string]manifest.Value) {
	for key := range data {
		if text, err := base64.StdEncoding.DecodeString(manifest.TextAt(data, key)); err == nil && len(text) > 0 {
			data[key] = base64.StdEncoding.EncodeToString([]byte(s.names.neutral(string(text))))
		}
	}
}

func (s *side) neutralText(data []byte) []byte {
	if secret.InText(string(data)) {
		return data
	}
	return append([]byte{}, s.names.neutral(string(data))...)
}
