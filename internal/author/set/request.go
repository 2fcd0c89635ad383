package set

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/objectref"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/inspect/imagetag"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/secret"
)

// Request says what is to be set. Make one with [Image] or [Field].
type Request struct {
	objects objectref.Ref
	field   fieldpath.Path
	value   string
	asText  bool

	repository, tag string // of an image; the tag as `imageTags` spells it
}

var (
	imageVersion = regexp.MustCompile(`^(:\w[\w.-]{0,127})?(@[a-z0-9]+:[0-9a-f]{32,})?$`)
	jsonNumber   = regexp.MustCompile(`^-?(0|[1-9][0-9]*)(\.[0-9]+)?$`)
)

// Image asks for a version of an image, in every container that runs any version of it.
func Image(image string) (Request, error) {
	repository := imagetag.Name(image)
	version := image[len(repository):]
	if repository == "" || version == "" || !imageVersion.MatchString(version) {
		return Request{}, fmt.Errorf("%q is no image with a version: want REPO:TAG, REPO@DIGEST or REPO:TAG@DIGEST", image)
	}
	all := objectref.Ref{Kind: "*", Name: "*"}
	return Request{objects: all, value: image, repository: repository, tag: version[1:]}, nil
}

// Field asks for a value in a field. It takes the type that the field has, unless asText is set.
func Field(objects, field, value string, asText bool) (request Request, err error) {
	request = Request{value: value, asText: asText}
	if !utf8.ValidString(value) {
		return request, errors.New("the value is not UTF-8 text")
	}
	if request.objects, err = objectref.Parse(objects); err != nil {
		return request, err
	}
	request.field, err = fieldpath.Parse(field)
	return request, err
}

func (q Request) isImage() bool { return q.repository != "" }

// target is one field of one object of one leaf.
type target struct {
	leaf      tree.ID
	module    string
	file      string
	object    manifest.Object
	field     fieldpath.Path
	old, want manifest.Value // old is nil if the field is absent
	secret    bool
}

func (t target) isMet() bool { return manifest.Equal(t.old, t.want) }

// valueIn returns the field as another render of the leaf has it, or nil.
func (t target) valueIn(leaf render.Leaf) manifest.Value {
	for _, file := range leaf.Files {
		if file.Path != t.file {
			continue
		}
		for _, object := range objectsOf(file) {
			if found, _ := t.field.Lookup(object.Fields); object.ID == t.object.ID && len(found) == 1 {
				return found[0].Value
			}
		}
	}
	return nil
}

// targets finds the fields that the request means. It is an error if there are none.
func (q Request) targets(leaves []render.Leaf) (targets []target, err error) {
	matches, err := q.objects.Find(leaves)
	if err != nil {
		return nil, err
	}
	var misses []fieldpath.Miss
	for _, match := range matches {
		if q.isImage() && !strings.Contains(string(match.File.Data), q.repository) {
			continue
		}
		object, err := match.Object()
		if err != nil {
			return nil, err
		}
		openHelmValues(object)
		found, missed := q.fieldsOf(object)
		misses = append(misses, missed...)
		for _, at := range found {
			if !isScalar(at.Value) {
				return nil, fmt.Errorf("%s of %s is a map or a list; name one field in it", at.Path, object.ID)
			}
			t := target{leaf: match.Leaf.ID, module: match.File.Module, file: match.File.Path, object: object}
			t.field, t.old, t.want = at.Path, at.Value, q.typedLike(at.Value)
			_, t.secret = secret.Mask(object, at.Path, q.value)
			targets = append(targets, t)
		}
	}
	switch {
	case len(targets) > 0:
		return targets, nil
	case q.isImage():
		return nil, q.noSuchImage(leaves)
	}
	return nil, fmt.Errorf("no leaf has %s in %s: %s", q.field, q.objects, fieldpath.Explain(misses))
}

func (q Request) fieldsOf(object manifest.Object) (found []fieldpath.Found, missed []fieldpath.Miss) {
	if q.isImage() {
		return slices.DeleteFunc(imagesOf(object), func(at fieldpath.Found) bool {
			return imagetag.Name(textOf(at.Value)) != q.repository
		}), nil
	}
	found, misses := q.field.Lookup(object.Fields)
	for _, miss := range misses {
		rest := q.field[len(miss.Path):]
		_, inMap := miss.Value.(map[string]manifest.Value)
		// A key can be added, but no entry of a list. Under a glob, an object without the field was not meant.
		if inMap && !q.objects.IsGlob() && !slices.ContainsFunc(rest, picksEntry) {
			found = append(found, fieldpath.Found{Path: slices.Concat(miss.Path, rest)})
			continue
		}
		miss.Value, _ = secret.Mask(object, miss.Path, miss.Value)
		missed = append(missed, miss)
	}
	return found, missed
}

func picksEntry(step fieldpath.Step) bool { return step.Kind != fieldpath.Key }

func (q Request) typedLike(old manifest.Value) manifest.Value {
	_, isText := old.(string)
	switch {
	case isText || q.asText:
		return q.value
	case q.value == "true" || q.value == "false":
		return q.value == "true"
	case jsonNumber.MatchString(q.value):
		return json.Number(q.value)
	}
	return q.value
}

func (q Request) noSuchImage(leaves []render.Leaf) error {
	var names []string
	for _, leaf := range leaves {
		for _, file := range leaf.Files {
			for _, object := range objectsOf(file) {
				for _, at := range imagesOf(object) {
					names = append(names, imagetag.Name(textOf(at.Value)))
				}
			}
		}
	}
	slices.Sort(names)
	hint := "For an image that Argo CD gets from a chart, set the Application's Helm value."
	if nearest := problem.Nearest(q.repository, slices.Compact(names), 3); len(nearest) > 0 {
		hint = "Nearest: " + strings.Join(nearest, ", ") + "\n" + hint
	}
	return problem.In("", "no selected leaf runs %s", q.repository).WithHint("%s", hint)
}
