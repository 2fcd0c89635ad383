package render

import (
	"encoding/json"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	paths "fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/manifest"
)

const maxFileName = 255 // bytes, on every common file system

// inspectFiles checks a module's output.files, which any template may have filled, and identifies the objects.
func inspectFiles(
	leaf tree.ID, module, facts string, output map[string][]byte,
) (files []File, problems, warnings problem.List) {
	files = slices.Grow(files, len(output))
	folder := leaf.String() + "/"
	for _, name := range slices.Sorted(maps.Keys(output)) {
		if reason := unsafePath(folder, name); reason != "" {
			problems = append(problems, problem.In(module, "refused to write %q: %s", name, reason).
				WithHint("File names come from the objects' names and namespaces, or from the keys of `output.files`."))
			continue
		}
		if strings.ContainsAny(name, `<>:"|?*`) {
			warnings = append(warnings, problem.In(module, "%q cannot be checked out on Windows", name))
		}
		file := File{Path: name, Data: output[name], Module: module}
		if manifest.IsManifestFile(name) {
			var err error
			file.Objects, err = manifest.Identify(file.Data)
			if err != nil {
				unreadable := problem.In(module, "Kubernetes could not read %s: %v", name, err)
				if isUpstream(facts, path.Base(name)) {
					unreadable = unreadable.WithHint("Its text is upstream's, so mend it there. " +
						"The line counts from the start of that object's document.")
				}
				problems = append(problems, unreadable)
			}
		}
		// A template that puts names into paths unchecked turns "a/b" into a folder, which Argo CD skips.
		for _, object := range file.Objects {
			if strings.Contains(object.Name, "/") {
				problems = append(problems, problem.In(module, "%s %q: a name cannot contain a slash", object.Kind, object.Name))
			}
		}
		files = append(files, file)
	}
	return files, problems, warnings
}

func isUpstream(factsJSON, file string) bool {
	var facts Facts
	return json.Unmarshal([]byte(factsJSON), &facts) == nil && slices.Contains(facts.Upstream, file)
}

func unsafePath(folder, name string) (reason string) {
	segments := strings.Split(name, "/")
	switch {
	case !fs.ValidPath(name),
		!strings.HasPrefix(name, folder) && !strings.HasPrefix(name, argocd.ApplicationsDir+"/"):
		return "a leaf's files must stay inside " + folder + " or " + argocd.ApplicationsDir + "/"
	case paths.HasBackslashOrControl(name):
		return "the path has a control character or a backslash"
	case slices.ContainsFunc(segments, func(segment string) bool { return len(segment) > maxFileName }):
		return "the name is too long for a file"
	case slices.ContainsFunc(segments, func(segment string) bool { return strings.EqualFold(segment, ".git") }):
		return "git reserves the name .git"
	}
	return ""
}

// collisions finds files of one leaf that would overwrite each other on some file system.
func collisions(files []File) (problems problem.List) {
	seen := make(map[string]File, len(files))
	for _, file := range files {
		folded := strings.ToLower(file.Path)
		first, taken := seen[folded]
		switch {
		case !taken:
			seen[folded] = file
		case first.Path != file.Path:
			names := path.Base(first.Path) + " and " + path.Base(file.Path)
			problems = append(problems, problem.In(file.Module, "%s differ only in case", names).
				WithHint("On macOS and Windows they would be one file. Rename one of the objects."))
		case !slices.Equal(first.Objects, file.Objects) || len(file.Objects) == 0: // one object twice is for clashes
			problems = append(problems, problem.In(file.Module, "%s and %s (from %s) would both be written to %s",
				file.content(), first.content(), problem.Path(first.Module), file.Path).WithHint("Rename one of them."))
		}
	}
	return problems
}

func (f File) content() string {
	if len(f.Objects) == 0 {
		return "a file"
	}
	return f.Objects[0].String()
}
