package importyaml

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/manifest"
)

const (
	indexDir = ".fleetgen"
	maxNamed = 5
)

// sourceFile is a file of manifests, and the leaf that gets them.
type sourceFile struct {
	path string
	leaf tree.ID
}

// finder accounts for every entry of a directory: as a source file, a warning or a problem.
type finder struct {
	dir      string
	layout   layout
	exclude  []string
	fleetDir string

	skipped            []string // absolute
	hidden, unreadName []string // as messages spell them
	warnings, problems problem.List
}

func (f *finder) find() []sourceFile {
	if err := fs.WalkDir(os.DirFS(f.dir), ".", f.visit); err != nil {
		f.problems = append(f.problems, problem.From(err)...)
	}
	paths, err := manifest.FindFiles(f.dir, f.skipped...)
	f.problems = append(f.problems, problem.From(err)...)
	var found []sourceFile
	var outside []string
	for _, path := range paths {
		if slices.Contains(f.skipped, path) {
			continue
		}
		relative, _ := filepath.Rel(f.dir, path) // both are absolute
		ids := f.layout.leavesOf(filepath.ToSlash(relative))
		switch len(ids) {
		case 0:
			outside = append(outside, problem.Path(path))
		case 1:
			found = append(found, sourceFile{path, ids[0]})
		default:
			ambiguous := problem.In(path, "fits the layout %s both as %s and as %s", f.layout.text, ids[0], ids[1])
			f.problems = append(f.problems, ambiguous.WithHint("Rename it, or import it by itself with --leaf."))
		}
	}
	if len(outside) > 0 {
		f.problems = append(f.problems, problem.In(f.dir, "%s outside the layout %s: %s",
			problem.Count(len(outside), "file lies", "files lie"), f.layout.text, problem.Some(outside, maxNamed)).
			WithHint("Describe the paths with --layout, such as '{cluster}/{app}/{env}' or '{app}/{env}/{cluster}.yaml',\n"+
				"put everything into one leaf with --leaf APP/ENV/CLUSTER, or leave files out with --exclude GLOB."))
	}
	f.warnOf(f.hidden, "hidden entry", "hidden entries")
	f.warnOf(f.unreadName, "file that is not named .yaml, .yml or .json", "files that are not named .yaml, .yml or .json")
	return found
}

func (f *finder) warnOf(paths []string, one, many string) {
	if len(paths) > 0 {
		count := problem.Count(len(paths), one, many)
		f.warnings = append(f.warnings, problem.In("", "did not read %s: %s", count, problem.Some(paths, maxNamed)))
	}
}

// visit notes what is to be skipped, and what [manifest.FindFiles] would pass over without a word.
func (f *finder) visit(relative string, entry fs.DirEntry, err error) error {
	if err != nil || relative == "." {
		return nil //nolint:nilerr // FindFiles reports what cannot be read, unless it is skipped
	}
	path := filepath.Join(f.dir, relative)
	info, broken := os.Stat(path)
	name := entry.Name()
	switch {
	case name == ".git", name == ".gitkeep", relative == indexDir, path == f.fleetDir, f.isExcluded(relative):
	case relative == argocd.ApplicationsDir:
		f.warnings = append(f.warnings, problem.In(path, "did not import these Argo CD Applications").
			WithHint("A fleet makes its own, once its root module has an `argocd {}` block. "+
				"Add that before you deploy the new render."))
	case entry.IsDir() && files.Exists(filepath.Join(path, indexDir)):
		f.warnings = append(f.warnings, problem.In(path, "did not read this render of a fleet").
			WithHint("To import it, give it as SRC."))
	case strings.HasPrefix(name, ".") && (entry.IsDir() || len(f.layout.leavesOf(relative)) == 0):
		f.hidden = append(f.hidden, problem.Path(path))
	case entry.IsDir():
		return nil
	case broken == nil && info.IsDir():
		f.problems = append(f.problems, problem.In(path, "is a symlink to a directory, which is not followed").
			WithHint("Import a copy made with `cp -RL`, or leave it out with --exclude '%s'.", relative))
	case !manifest.IsManifestFile(name):
		f.unreadName = append(f.unreadName, problem.Path(path))
	case broken == nil && !info.Mode().IsRegular():
		f.problems = append(f.problems, problem.In(path, "is not a regular file").
			WithHint("Leave it out with --exclude '%s'.", relative))
	default:
		return nil
	}
	if entry.IsDir() {
		f.skipped = append(f.skipped, path)
		return fs.SkipDir
	}
	if manifest.IsManifestFile(path) {
		f.skipped = append(f.skipped, path)
	}
	return nil
}

// isExcluded matches a glob without a slash at any depth, as git does.
func (f *finder) isExcluded(relative string) bool {
	return slices.ContainsFunc(f.exclude, func(glob string) bool {
		glob = strings.TrimSuffix(glob, "/")
		return doublestar.MatchUnvalidated(strings.TrimPrefix(glob, "./"), relative) ||
			doublestar.MatchUnvalidated(glob, filepath.Base(relative))
	})
}
