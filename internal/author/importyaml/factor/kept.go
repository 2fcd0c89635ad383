package factor

import (
	"bytes"
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/pkl/edit"
)

// maxLines is the length of YAML beyond which an object counts as generated: a dashboard, or a set of alert rules.
const maxLines = 200

// Origin is where an object was read.
type Origin struct {
	Text []byte // its own YAML; nil if it has none that says just what the object does
	File *File
}

// File is a file of manifests.
type File struct {
	Name    string // without its directory; empty for a stream
	Text    []byte // nil unless it can be copied as it is
	Objects int
	OneKind bool
}

// keptObject is an object that stays YAML, and the leaves that have just that.
type keptObject struct {
	object
	leaves []tree.ID
}

// IsEncrypted reports whether SOPS has encrypted an object. Its MAC covers the order of the fields too.
func IsEncrypted(object manifest.Object) bool { return object.Fields["sops"] != nil }

// takeKept removes the objects that are to stay YAML.
func (a *app) takeKept() (kept []keptObject) {
	if !a.features.Upstream {
		return nil
	}
	// A collection's entry would amend upstream's object of its kind and key, so namesakes stay or go together.
	groupOf := func(it object) [2]string { return [2]string{it.ID.Kind, it.stem()} }
	groups := map[[2]string][]object{}
	for _, it := range a.objects {
		groups[groupOf(it)] = append(groups[groupOf(it)], it)
	}
	stays := map[[2]string]bool{}
	for _, it := range a.objects {
		if _, seen := stays[groupOf(it)]; !seen {
			variants := keptVariants(groups[groupOf(it)])
			stays[groupOf(it)] = variants != nil
			kept = append(kept, variants...)
		}
	}
	a.objects = slices.DeleteFunc(a.objects, func(it object) bool { return stays[groupOf(it)] })
	return kept
}

// keptVariants returns the forms in which namesakes stay YAML, or nil if they belong in Pkl.
func keptVariants(group []object) []keptObject {
	if slices.ContainsFunc(group, func(it object) bool { return IsEncrypted(it.Object) }) {
		// Each env gets its own copy, so that rotating one's secret leaves the others alone.
		var variants []keptObject
		for _, env := range runs(group, func(it object) string { return it.leaf.Env }) {
			variants = append(variants, variantsOf(env, asRead)...)
		}
		return variants
	}
	first := group[0]
	isForced := slices.ContainsFunc(group, func(it object) bool { return it.forced })
	if isForced || !argocd.IsCRD(first.ID) && !isLong(first) {
		return nil
	}
	variants := variantsOf(group, asRead)
	// If only an overlay's namespace and labels tell the copies apart, `finish` gives them to one.
	if fewer := variantsOf(group, withoutSettings); len(fewer) < len(variants) {
		variants = fewer
	}
	if len(variants) > 1 && !argocd.IsCRD(first.ID) {
		return nil // someone does edit it
	}
	return variants
}

// isLong is false for a workload of any length, since that is what people change.
func isLong(it object) bool {
	return bytes.Count(manifest.AppendYAML(nil, it.source), []byte("\n")) > maxLines && len(containersOf(it.Object)) == 0
}

func asRead(it object) object {
	it.Fields = it.source
	return it
}

func withoutSettings(it object) object {
	if !manifest.Equal(it.Fields, it.source) {
		it.origin.Text = nil
	}
	return it
}

func variantsOf(group []object, form func(object) object) (variants []keptObject) {
	for _, it := range group {
		it = form(it)
		i := slices.IndexFunc(variants, func(other keptObject) bool {
			return manifest.Equal(it.Fields, other.Fields) && !slices.Contains(other.leaves, it.leaf)
		})
		if i < 0 {
			i = len(variants)
			variants = append(variants, keptObject{object: it})
		}
		variants[i].leaves = append(variants[i].leaves, it.leaf)
	}
	return variants
}

// addKept writes the objects into files, and has the layers read them.
func (b *builder) addKept(a *app, kept []keptObject) {
	var files [][]keptObject
	for _, it := range kept {
		i := slices.IndexFunc(files, func(file []keptObject) bool { return it.sharesFileWith(file[0]) })
		if i < 0 {
			i = len(files)
			files = append(files, nil)
		}
		files[i] = append(files[i], it)
	}
	taken := map[string]bool{} // in lower case, as some disks see names
	for _, file := range files {
		readers := a.layersOf(file[0])
		dir := commonDir(readers)
		stem, extension := file[0].fileName()
		name := stem + extension
		for n := 2; taken[strings.ToLower(path.Join(dir, name))]; n++ {
			name = stem + "-" + strconv.Itoa(n) + extension
		}
		taken[strings.ToLower(path.Join(dir, name))] = true
		b.result.YAML[path.Join(dir, name)] = textOf(file)
		for _, reader := range readers {
			up := strings.Repeat("../", strings.Count(reader, "/")-strings.Count(dir, "/"))
			module := &member{members: b.layers[reader]}
			list := module.lastProperty(upstreamBlock).lastProperty("files")
			list.members = append(list.members, &member{value: &scalar{text: "read(" + edit.Quote(up+name) + ")"}})
			b.layers[reader] = module.members
		}
	}
}

func (k keptObject) sharesFileWith(other keptObject) bool {
	stem, _ := k.fileName()
	otherStem, _ := other.fileName()
	return stem == otherStem && slices.Equal(k.leaves, other.leaves) &&
		!IsEncrypted(k.Object) && !IsEncrypted(other.Object)
}

// notInFileName includes the dot, since fleetgen takes some names, such as x.policy.yaml, for its own.
var notInFileName = regexp.MustCompile(`[^A-Za-z0-9_-]+`)

// maxStem keeps a read on one line.
const maxStem = 70

// fileName is that of the source, if that holds one kind and so can be taken to describe it.
func (k keptObject) fileName() (stem, extension string) {
	extension = ".yaml"
	switch file := k.origin.File; {
	case IsEncrypted(k.Object):
		stem = k.ID.Name
		extension = ".sops.yaml"
	case file != nil && file.Name != "" && file.OneKind:
		stem = strings.TrimSuffix(file.Name, path.Ext(file.Name))
	case argocd.IsCRD(k.ID):
		stem = "crds"
	default:
		stem = k.ID.Name + "-" + k.ID.Kind
	}
	stem = strings.Trim(notInFileName.ReplaceAllString(stem, "-"), "-")
	return cmp.Or(stem[:min(len(stem), maxStem)], "upstream"), extension
}

// textOf returns the source file itself if it holds just these objects.
func textOf(objects []keptObject) []byte {
	source := objects[0].origin.File
	isWhole := source != nil && source.Text != nil && source.Objects == len(objects)
	var texts [][]byte
	for _, it := range objects {
		text := it.origin.Text
		isWhole = isWhole && it.origin.File == source && manifest.Equal(it.Fields, it.source)
		// A line break that is added after a last block of text would become part of it.
		if text == nil || !bytes.HasSuffix(text, []byte("\n")) && !IsEncrypted(it.Object) {
			text = manifest.AppendYAML(nil, it.Fields)
		}
		texts = append(texts, text)
	}
	if isWhole {
		return source.Text
	}
	return bytes.Join(texts, []byte("---\n"))
}

// layersOf returns the fewest modules, by directory, that exactly an object's leaves inherit from.
// A secret is kept low, where a new leaf is least likely to inherit it.
func (a *app) layersOf(it keptObject) (dirs []string) {
	leaves := it.leaves
	isSecret := IsEncrypted(it.Object)
	if a.leafOnly || isSecret && len(leaves) == 1 {
		return []string{leaves[0].String()}
	}
	if len(leaves) == len(a.leaves) && !isSecret {
		return []string{leaves[0].App}
	}
	for _, env := range envsOf(a.leaves) {
		var having []string
		for _, leaf := range env {
			if slices.Contains(leaves, leaf) {
				having = append(having, leaf.String())
			}
		}
		if len(having) == len(env) {
			having = []string{envDir(env[0])}
		}
		dirs = append(dirs, having...)
	}
	return dirs
}

func commonDir(dirs []string) string {
	common := dirs[0]
	for _, dir := range dirs {
		for !strings.HasPrefix(dir+"/", common+"/") {
			common = path.Dir(common)
		}
	}
	return common
}
