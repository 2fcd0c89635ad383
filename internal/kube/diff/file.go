package diff

import (
	"errors"
	"fmt"
	"strings"

	"sigs.k8s.io/yaml"

	"fleetgen/internal/kube/manifest"
)

type parsedFile struct {
	File
	before, after side
}

// side is what one version of a file holds.
type side struct {
	objects []manifest.Object
	others  []manifest.Value // the documents that are no objects
	text    []byte           // what is compared as text; nil if there is none
	err     error
}

func (f *parsedFile) parse() {
	f.before, f.after = parseSide(f.Path, f.Old), parseSide(f.Path, f.New)
}

func parseSide(path string, data []byte) side {
	if data == nil || !manifest.IsManifestFile(path) {
		return side{text: data}
	}
	contents, err := manifest.ParseAll(data)
	parsed := side{objects: contents.Objects, others: contents.Others, err: err}
	if len(parsed.objects) == 0 {
		parsed.text = data
		return parsed
	}
	for i, other := range parsed.others {
		if i > 0 {
			parsed.text = append(parsed.text, "---\n"...)
		}
		document, err := yaml.Marshal(other)
		if err != nil {
			return side{err: err}
		}
		parsed.text = append(parsed.text, document...)
	}
	return parsed
}

func (f *parsedFile) locate(version side) []located {
	objects := make([]located, len(version.objects))
	for i, object := range version.objects {
		if prefix, generated := manifest.At(object.Fields, "metadata", "generateName").(string); generated && object.ID.Name == "" {
			object.ID.Name = prefix + "*"
		}
		objects[i] = located{Object: object, file: f}
	}
	return objects
}

// failure says why the file cannot be compared, or is empty.
func (f *parsedFile) failure() string {
	var notes []string
	if f.before.err != nil {
		notes = append(notes, "the old file cannot be parsed: "+cause(f.before.err))
	}
	if f.after.err != nil {
		notes = append(notes, "the new file cannot be parsed: "+cause(f.after.err))
	}
	return strings.Join(notes, "; ")
}

// cause words a parser's error afresh, because its message may quote a Secret.
func cause(err error) string {
	message, reason := err.Error(), "invalid YAML"
	for _, known := range [][2]string{
		{"already set in map", "a key is given twice"},
		{"anchor", "an alias has no usable anchor"},
		{"more follows", "text follows the end of a document"},
		{"!!tag", "a value does not fit its tag"},
		{"key is not text", "a key is no string"},
		{".inf or .nan", "a number is not finite"},
		{"the limit of", "it is too large or too deeply nested"},
		{"UTF-", "invalid Unicode"},
		{"control characters", "it holds control characters"},
		{"tab character", "a tab is used to indent"},
		{"cannot start any token", "a tab or a reserved character starts a value"},
		{"unexpected end of stream", "a quote is not closed"},
		{"did not find expected ','", "a bracket is not closed, or a comma is missing"},
		{"could not find expected ':'", "a key lacks its colon"},
		{"mapping values are not allowed", "a colon or an indent is misplaced"},
	} {
		if strings.Contains(message, known[0]) {
			reason = known[1]
			break
		}
	}
	if syntax, _ := errors.AsType[manifest.SyntaxError](err); syntax.Line > 0 {
		return fmt.Sprintf("%s (line %d)", reason, syntax.Line)
	}
	return reason
}
