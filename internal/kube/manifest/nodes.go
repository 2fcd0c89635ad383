package manifest

import (
	"bytes"
	"strconv"

	"gopkg.in/yaml.v3"
)

// ParseNodes reads the syntax of a stream, for its lines. It stops at a document that it cannot read.
func ParseNodes(data []byte) (documents []*yaml.Node) {
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		if decoder.Decode(&document) != nil {
			return documents
		}
		documents = append(documents, document.Content...)
	}
}

// NodeAt returns the document that starts at a line, or nil.
func NodeAt(documents []*yaml.Node, line int) *yaml.Node {
	for _, document := range documents {
		if document.Line == line {
			return document
		}
	}
	return nil
}

// LookUp finds a key or an index, and follows aliases.
// As in Helm, `<<` overrides the keys before it, and the first map of its list wins.
func LookUp(syntax *yaml.Node, name string) (key, value *yaml.Node) {
	switch {
	case syntax == nil:
	case syntax.Kind == yaml.AliasNode:
		return LookUp(syntax.Alias, name)
	case syntax.Kind == yaml.SequenceNode:
		if index, err := strconv.Atoi(name); err == nil && index < len(syntax.Content) {
			return syntax.Content[index], syntax.Content[index]
		}
	case syntax.Kind == yaml.MappingNode:
		for i := len(syntax.Content) - 2; i >= 0; i -= 2 {
			key, value = syntax.Content[i], syntax.Content[i+1]
			if key.Tag != "!!merge" {
				if key.Value == name {
					return key, value
				}
				continue
			}
			inherited := []*yaml.Node{value}
			if value.Kind == yaml.SequenceNode {
				inherited = value.Content
			}
			for _, other := range inherited {
				key, value = LookUp(other, name)
				if key != nil {
					return key, value
				}
			}
		}
	}
	return nil, nil
}
