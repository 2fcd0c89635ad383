// Package upstream finds the YAML that an object of `upstream` or of a rendered chart starts from.
package upstream

import (
	"net/url"
	"path/filepath"

	"gopkg.in/yaml.v3"

	"fleetgen/internal/base/files"
	"fleetgen/internal/kube/manifest"
)

// Describe is a Pkl function from one of the template's upstream documents to a [Source].
const Describe = `((it) -> Map("uri", it.source.file?.uri, "chart", it.chart, "text", it.text))`

// Source is what the template tells of a document.
type Source struct {
	URI   string // of its file
	Chart string // the key of the chart that rendered it
	Text  string
}

// Document is an object as upstream has it.
type Document struct {
	File   string // absolute; empty for a chart's, and for a file in a package
	Chart  string
	Fields manifest.Value
	Syntax *yaml.Node // with the lines of File; nil if they are not known
}

// Reader parses each file once. Its zero value is ready.
type Reader struct {
	parsed    map[string][]*yaml.Node
	documents map[Source]*Document
}

// Read returns a source's document. The callers share it, and must not change it.
func (r *Reader) Read(source Source) *Document {
	if r.documents == nil {
		r.parsed, r.documents = map[string][]*yaml.Node{}, map[Source]*Document{}
	}
	if known := r.documents[source]; known != nil {
		return known
	}
	document := &Document{Chart: source.Chart}
	r.documents[source] = document
	if read, _ := manifest.ReadLeniently([]byte(source.Text)); len(read) == 1 {
		document.Fields = read[0].Value
	}
	address, err := url.Parse(source.URI)
	if err != nil || address.Scheme != "file" {
		return document
	}
	document.File = files.RealPath(filepath.FromSlash(address.Path))
	if _, known := r.parsed[document.File]; !known {
		data, _ := manifest.ReadFile(document.File) // without it, the file is still named
		r.parsed[document.File] = manifest.ParseNodes(data)
	}
	if found := find(r.parsed[document.File], document.Fields); len(found) == 1 {
		document.Syntax = found[0]
	}
	return document
}

// find looks for an object among documents and the items of Lists, which may leave out their type.
func find(candidates []*yaml.Node, object manifest.Value) (found []*yaml.Node) {
	for _, candidate := range candidates {
		agrees := func(keys ...string) bool { return textAt(candidate, keys...) == manifest.TextAt(object, keys...) }
		hasType := textAt(candidate, "kind") == "" || agrees("kind") && agrees("apiVersion")
		if hasType && agrees("metadata", "name") && agrees("metadata", "namespace") {
			found = append(found, candidate)
		} else if _, items := manifest.LookUp(candidate, "items"); items != nil {
			found = append(found, find(items.Content, object)...)
		}
	}
	return found
}

func textAt(syntax *yaml.Node, keys ...string) string {
	for _, key := range keys {
		_, syntax = manifest.LookUp(syntax, key)
	}
	if syntax != nil && syntax.Kind == yaml.AliasNode {
		syntax = syntax.Alias
	}
	if syntax == nil || syntax.Tag == "!!null" {
		return ""
	}
	return syntax.Value
}

// Line is where the field with these keys and indexes is written, or 0.
func (d *Document) Line(keys ...string) int {
	key, value := d.Syntax, d.Syntax
	for _, name := range keys {
		key, value = manifest.LookUp(value, name)
	}
	if key == nil {
		return 0
	}
	return key.Line
}
