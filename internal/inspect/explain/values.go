package explain

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"

	"gopkg.in/yaml.v3"

	"fleetgen/internal/inspect/explain/origin"
	"fleetgen/internal/kube/manifest"
)

// valuesKey is where the tree holds Helm values, whether they are rendered there or as the text `values`.
const valuesKey = "valuesObject"

func textOf(value manifest.Value) string { return fmt.Sprint(value) }

// mergeValues merges a chart's files and objects as Helm does, and keeps what each overrides.
func mergeValues(given *node) *node {
	merged := group(valuesKey, given)
	if merged == nil {
		return nil
	}
	for _, entry := range given.children {
		parts := []*node{entry}
		isInline := func(n *node) bool { return n.shape != resource }
		if len(entry.children) > 0 && !slices.ContainsFunc(entry.children, isInline) {
			parts = slices.SortedFunc(slices.Values(entry.children), func(a, b *node) int { return cmp.Compare(a.key, b.key) })
		}
		for _, part := range parts {
			switch part.shape {
			case failed:
				return part.as(valuesKey)
			case resource:
				merged = merge(merged, readValues(part))
			case mapping:
				merged = merge(merged, part)
			}
		}
	}
	if merged.shape == mapping && len(merged.children) == 0 {
		merged.shape = unset
	}
	return merged
}

func merge(base, over *node) *node {
	if base.shape != mapping || over.shape != mapping {
		return replace(base, over)
	}
	merged := base.as(base.key)
	merged.children = slices.Clone(base.children)
	for _, field := range over.children {
		if !field.present() {
			continue
		}
		if same := slices.IndexFunc(merged.children, func(n *node) bool { return n.key == field.key }); same >= 0 {
			merged.children[same] = merge(merged.children[same], field)
		} else {
			merged.children = append(merged.children, field)
		}
	}
	return merged
}

func replace(base, over *node) *node {
	if over.shape == scalar {
		return over.over(base)
	}
	return over
}

// readValues gives the data of a values file, with the line of each key.
func readValues(read *node) *node {
	merged := group(valuesKey, read)
	address, err := url.Parse(read.text())
	if err != nil || address.Scheme != "file" {
		return merged
	}
	data, _ := manifest.ReadFile(address.Path) // what cannot be read here is put down to the template
	documents, _ := manifest.ReadLeniently(data)
	syntax := manifest.ParseNodes(data)
	for _, document := range documents {
		values := nodeOf(valuesKey, document.Value)
		values.locate(read, address.Path, manifest.NodeAt(syntax, document.Line), 0)
		merged = merge(merged, values)
	}
	return merged
}

// locate gives each field its line. That stays unknown for a key that Helm spells differently, such as `yes`.
func (n *node) locate(read *node, file string, syntax *yaml.Node, line int) {
	n.parent = read
	n.place = &origin.Place{File: file, Line: line}
	for _, child := range n.children {
		key, value := manifest.LookUp(syntax, child.key)
		keyLine := 0
		if key != nil {
			keyLine = key.Line
		}
		child.locate(read, file, value, keyLine)
	}
}

// openValues parses the Helm values that an Application holds as text, and moves the layers' values to the same key.
func openValues(rendered *node, layers []*node) {
	sources := rendered.at("spec", "sources")
	if sources == nil {
		return
	}
	leaf := layers[len(layers)-1].at("spec", "sources")
	for _, source := range sources.children {
		text := source.at("helm", "values")
		documents, err := manifest.ReadDocuments([]byte(text.text()))
		if err != nil || len(documents) != 1 || leaf.at(source.key) == nil {
			continue
		}
		parsed := nodeOf(text.key, documents[0].Value)
		text.shape, text.children = parsed.shape, parsed.children
		for _, layer := range layers {
			for _, other := range layer.at("spec", "sources").entries() {
				if values := other.at("helm", valuesKey); values != nil && other.identity == leaf.at(source.key).identity {
					values.key = text.key
				}
			}
		}
	}
}

func (n *node) entries() []*node {
	if n == nil {
		return nil
	}
	return n.children
}
