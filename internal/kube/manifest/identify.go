package manifest

import (
	"bytes"
	"fmt"
	"math"
	"strings"
)

// Identify returns the IDs of the objects that [Parse] would return. One without a usable name is an error.
//
// Parsing every file would cost a third of a render, so a file in the plain shape
// that Pkl writes is only skimmed, and checked line by line.
func Identify(data []byte) ([]ID, error) {
	if id, plain := skim(data); plain && isPlainYAML(data) {
		return []ID{id}, nil
	}
	objects, err := Parse(data)
	ids := make([]ID, len(objects))
	for i, object := range objects {
		ids[i] = object.ID
		if err == nil {
			err = checkName(object)
		}
	}
	return ids, err
}

// checkName refuses an object whose ID would not be the one that its author meant.
func checkName(object Object) error {
	for _, field := range []string{"name", "namespace"} {
		switch value := At(object.Fields, "metadata", field).(type) {
		case string, nil:
		default:
			return fmt.Errorf("the metadata.%s of a %s reads as %v, which is not text; put it in quotes",
				field, object.ID.Kind, value)
		}
	}
	// Kustomize's own files have a kind and need no name.
	prefix := TextAt(object.Fields, "metadata", "generateName")
	if object.ID.Name == "" && prefix == "" && object.ID.Group != "kustomize.config.k8s.io" {
		return fmt.Errorf("a %s has no metadata.name", object.ID.Kind)
	}
	return nil
}

// skim reads one block-style document whose identifying fields are plain words.
func skim(data []byte) (id ID, plain bool) {
	var apiVersion string
	section := ""  // the top-level key that the line belongs to
	maxIndent := 0 // more would continue the value of an identifying field
	for line := range linesOf(data) {
		text, indent := line.text, line.indent
		switch {
		case len(text) == 0:
			continue
		case indent > maxIndent:
			return ID{}, false
		}
		maxIndent = math.MaxInt
		keyIndent := 0 // of the deepest keys that matter in this section
		if section == "metadata" {
			keyIndent = 2
		}
		if indent > keyIndent || indent == keyIndent && bytes.HasPrefix(text, []byte("- ")) {
			continue
		}
		key, value, isEntry := bytes.Cut(text, []byte(":"))
		if !isEntry || !isWord(key) || indent == 1 {
			return ID{}, false // a quoted key or a merge could stand for any field
		}
		if indent == 0 {
			section = string(key)
		}
		var field *string
		switch {
		case indent == 0 && section == "metadata" && len(value) > 0:
			return ID{}, false
		case section == "apiVersion":
			field = &apiVersion
		case section == "kind":
			field = &id.Kind
		case indent == 2 && string(key) == "name":
			field = &id.Name
		case indent == 2 && string(key) == "namespace":
			field = &id.Namespace
		default:
			continue
		}
		value, spaced := bytes.CutPrefix(value, []byte(" "))
		if *field != "" || !spaced || !isWord(value) {
			return ID{}, false
		}
		*field = string(value)
		maxIndent = indent
	}
	id.Group = groupOf(apiVersion)
	return id, apiVersion != "" && id.Kind != "" && id.Kind != "List" && id.Name != ""
}

// isWord reports whether text is certain to be read as that very string when left unquoted.
func isWord(text []byte) bool {
	if !hasOnly(text, "0123456789-./_") {
		return false
	}
	if len(text) > len("false") {
		return true
	}
	var lower [len("false")]byte
	for i, char := range text {
		lower[i] = char | 0x20
	}
	switch string(lower[:len(text)]) {
	case "", "y", "n", "yes", "no", "on", "off", "true", "false", "null":
		return false
	}
	return true
}

// hasOnly reports whether text holds nothing but letters and, after the first, others.
func hasOnly(text []byte, others string) bool {
	for i, char := range text {
		letter := char|0x20 >= 'a' && char|0x20 <= 'z'
		if !letter && (i == 0 || strings.IndexByte(others, char) < 0) {
			return false
		}
	}
	return true
}
