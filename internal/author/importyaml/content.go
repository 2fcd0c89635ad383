package importyaml

import (
	"bytes"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"fleetgen/internal/author/importyaml/factor"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/manifest"
)

const (
	renderChart = "Import what the chart renders: " +
		"helm template RELEASE CHART | fleetgen import yaml - --leaf APP/ENV/CLUSTER\n" +
		"To keep it a chart, list it in a layer's `helm { charts {} }` instead."
	buildOverlay = "Import what it builds: kustomize build DIR | fleetgen import yaml - --leaf APP/ENV/CLUSTER\n" +
		"For many overlays, save each build as SRC/APP/ENV/CLUSTER/all.yaml, and import SRC."
)

var (
	// Alert rules and ApplicationSets have braces too, but not these words.
	helmAction = regexp.MustCompile(`\{\{[^{}\n]*(?:\.(?:Values|Release|Chart|Capabilities)\b|\binclude ")`)
	// An action where YAML expects a key, a value or an item.
	bareAction = regexp.MustCompile(`^\s*(?:- +)?(?:[\w./-]+: +)?\{\{`)
)

// content is what one file holds. Its problems quote no source line, which may be a Secret's.
type content struct {
	objects  []sourced
	lines    int
	problems problem.List
	repeats  []string // the places of keys that are given twice
}

func readContent(file string, source Source) (read content) {
	var data []byte
	var err error
	if source.Path == Stdin {
		data, err = manifest.Read(file, source.Stream)
	} else {
		data, err = manifest.ReadFile(file)
	}
	if err != nil {
		return content{problems: problem.From(err)}
	}
	data = bytes.Clone(data) // it is kept to the end, so without the room that reading left
	documents, repeats, err := readDocuments(data)
	if err != nil {
		return content{problems: problem.List{unparsable(file, data, err)}}
	}
	if problems := unfitEncryption(file, documents); len(problems) > 0 {
		return content{problems: problems}
	}
	read.lines = countLines(data)
	for _, line := range repeats {
		read.repeats = append(read.repeats, sourced{file: file, line: line}.place())
	}
	for _, document := range manifest.Unwrap(documents) {
		object, isObject := manifest.ObjectOf(document.Value)
		found := sourced{Object: object, file: file, line: document.Line}
		if len(repeats) == 0 && canKeep(document) {
			found.origin.Text = document.Text
		}
		faults := notManifest(found, document.Value, isObject)
		switch {
		case len(faults) > 0:
			read.problems = append(read.problems, faults...)
		case !isEmptyList(object):
			read.objects = append(read.objects, found)
		}
	}
	if len(read.objects) > 0 {
		origin := describeFile(file, read.objects, source)
		isUnfit := func(it manifest.Document) bool { return !canKeep(it) }
		if isCopyable(data) && len(repeats) == 0 && !slices.ContainsFunc(documents, isUnfit) {
			origin.Text = data
		}
		for i := range read.objects {
			read.objects[i].origin.File = origin
		}
	}
	return read
}

// isCopyable is false for UTF-16, and for lines that end in a carriage return alone.
func isCopyable(data []byte) bool {
	return manifest.IsText(data) && bytes.Count(data, []byte("\r")) == bytes.Count(data, []byte("\r\n"))
}

// canKeep is false for a List's item, for JSON, and for a document that starts on the line of its ---.
// An encrypted one has no other form.
func canKeep(document manifest.Document) bool {
	text := document.Text
	return len(text) > 0 && (!strings.ContainsRune("{-", rune(text[0])) || manifest.At(document.Value, "sops") != nil)
}

func describeFile(file string, objects []sourced, source Source) *factor.File {
	described := &factor.File{Objects: len(objects)}
	if source.Path != Stdin && manifest.IsManifestFile(file) {
		described.Name = filepath.Base(file)
	}
	described.OneKind = !slices.ContainsFunc(objects, func(it sourced) bool { return it.ID.Kind != objects[0].ID.Kind })
	return described
}

func countLines(data []byte) (count int) {
	for range bytes.Lines(data) {
		count++
	}
	return count
}

func unparsable(file string, data []byte, err error) problem.Problem {
	syntax := manifest.Locate(file, err)
	if len(data) > manifest.MaxFileSize {
		return syntax
	}
	number := 0
	for line := range bytes.Lines(data) {
		number++
		nearError := syntax.Line-1 <= number && number <= syntax.Line+1
		if bytes.Contains(line, []byte("{{")) && (helmAction.Match(line) || nearError && bareAction.Match(line)) {
			return problem.Problem{
				File: file, Line: number, Message: "an unrendered Helm template, not a manifest",
				Hint: renderChart + "\nRead as YAML, it fails at " + err.Error(),
			}
		}
	}
	return syntax
}

// isEmptyList is true of what Go programs print for a List without items.
func isEmptyList(object manifest.Object) bool {
	return strings.HasSuffix(object.ID.Kind, "List") && object.ID.Name == "" &&
		object.Fields["items"] == nil && object.Fields["spec"] == nil
}

// notManifest says why a document cannot be one of a fleet's objects, if so.
func notManifest(found sourced, value manifest.Value, isObject bool) problem.List {
	one := func(hint, format string, args ...any) problem.List {
		return problem.List{found.problem(format, args...).WithHint("%s", hint)}
	}
	fileName := filepath.Base(found.file)
	id := found.ID
	prefix := manifest.TextAt(value, "metadata", "generateName")
	switch {
	case id.Group == "kustomize.config.k8s.io", id.Kind == "Kustomization" && id.Group == "",
		!isObject && strings.EqualFold(strings.TrimSuffix(fileName, filepath.Ext(fileName)), "kustomization"):
		return one(buildOverlay, "a Kustomization, not a manifest")
	case !isObject && fileName == "Chart.yaml":
		return one(renderChart, "a Helm chart, not a manifest")
	case !isObject:
		return one("If it is meant as one, mend it. Otherwise leave the file out with --exclude GLOB.",
			"not a Kubernetes object: %s", lacking(value))
	case isEmptyList(found.Object):
		return nil
	case strings.Contains(id.Name+id.Namespace+id.Kind, "{{"):
		return one(renderChart, "an unrendered Helm template, not a manifest")
	}
	for _, field := range []string{"name", "namespace"} {
		switch manifest.At(value, "metadata", field).(type) {
		case string, nil:
		default:
			return one("Put it in quotes.", "the metadata.%s of this %s does not read as text", field, id.Kind)
		}
	}
	switch {
	case id.Name == "" && prefix != "":
		return one("Every object of a fleet has a name, by which it is filed, compared and overridden. "+
			"Give it a metadata.name.\n"+
			"An Argo CD hook with a name is still made afresh for each sync, under the delete policy BeforeHookCreation.",
			"this %s has only a generateName, %q", id.Kind, prefix)
	case id.Name == "":
		return one("Give it one. If it is a patch, import the result of patching instead.",
			"this %s has no metadata.name", id.Kind)
	case strings.Contains(id.Name+id.Namespace, "/"), id.Name == ".", id.Name == "..":
		return one("Rename it.", "%s: Kubernetes allows no slash in a name, and no name of dots alone", id)
	}
	return nil
}

func lacking(value manifest.Value) string {
	fields, isMap := value.(map[string]manifest.Value)
	if !isMap {
		return "it is a list or a single value"
	}
	var missing []string
	for _, key := range []string{"apiVersion", "kind"} {
		text, isText := fields[key].(string)
		if !isText && fields[key] != nil {
			return "its " + key + " does not read as text; put it in quotes"
		}
		if text == "" {
			missing = append(missing, key)
		}
	}
	return "it has no " + strings.Join(missing, " and no ")
}
