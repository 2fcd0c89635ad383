package diff

import (
	"errors"
	"fmt"
	"strings"

	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/manifest"
)

type parsedFile struct {
	File
	owner         *owner
	before, after side
}

// side is what one version of a file holds.
type side struct {
	objects []manifest.Object
	others  []manifest.Value // the documents that are no objects
	text    []byte           // what is compared as text; nil if there is none
	err     error
}

func (f *parsedFile) parse(pool *manifest.Pool) {
	f.before, f.after = parseSide(f.Path, f.Old), parseSide(f.Path, f.New)
	for _, objects := range [][]manifest.Object{f.before.objects, f.after.objects} {
		for i := range objects {
			objects[i] = pool.Share(objects[i])
		}
	}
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
		parsed.text = manifest.AppendYAML(parsed.text, other)
	}
	return parsed
}

func (f *parsedFile) locate(version side) []*located {
	objects := make([]*located, len(version.objects))
	for i, object := range version.objects {
		prefix, generated := manifest.At(object.Fields, "metadata", "generateName").(string)
		if generated && object.ID.Name == "" {
			object.ID.Name = prefix + "*"
		}
		objects[i] = &located{Object: object, file: f}
		if argocd.IsApplication(object.ID) {
			objects[i].deploys = &deployer{Application: argocd.ReadApplication(object), at: objects[i]}
		}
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

// cause leaves out the parser's own message, which may quote a Secret.
func cause(err error) string {
	syntax, _ := errors.AsType[manifest.SyntaxError](err)
	if syntax.Line == 0 {
		return string(syntax.Fault)
	}
	return fmt.Sprintf("%s (line %d)", syntax.Fault, syntax.Line)
}
