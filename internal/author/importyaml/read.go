package importyaml

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"maps"
	"os"
	"runtime"
	"slices"

	"fleetgen/internal/author/importyaml/factor"
	"fleetgen/internal/author/scaffold"
	"fleetgen/internal/base/files"
	"fleetgen/internal/base/parallel"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/input"
	"fleetgen/internal/kube/manifest"
)

// Stdin is the [Source.Path] that stands for [Source.Stream].
const Stdin = input.Stdin

// Source says where manifests are, and which leaves they belong to.
type Source struct {
	Path         string // a directory, a file or [Stdin]
	Stream       io.Reader
	Layout, Leaf string
	Exclude      []string // globs
	FleetDir     string   // not read, should it lie inside Path
}

// Manifests holds the objects of a source, by leaf.
type Manifests struct {
	Leaves       []tree.ID // sorted
	Files, Lines int
	Warnings     problem.List

	objects map[tree.ID][]sourced
}

// sourced is an object and where it was read. Its fields are shared with other objects once [Read] has tidied them.
type sourced struct {
	manifest.Object
	file   string
	line   int
	origin factor.Origin

	cautions []*caution // that apply to it as it was read
	dropped  []string   // the fields that a cluster had set
}

// tidy drops what a cluster sets. The cautions come first, since they look at those fields.
func (s *sourced) tidy() {
	s.cautions = cautionsFor(s.Object)
	s.dropped = dropServerFields(s.Object)
	if len(s.dropped) > 0 {
		s.origin.Text = nil
		s.origin.File.Text = nil
	}
}

func (s sourced) place() string { return fmt.Sprintf("%s:%d", problem.Path(s.file), s.line) }

func (s sourced) problem(format string, args ...any) problem.Problem {
	return problem.Problem{File: s.file, Line: s.line, Message: fmt.Sprintf(format, args...)}
}

// ObjectCount returns how many objects all leaves have together.
func (m *Manifests) ObjectCount() (count int) {
	for _, objects := range m.objects {
		count += len(objects)
	}
	return count
}

// Read reads a source, and reports all its problems together.
// The result is never nil, and holds the warnings either way.
func Read(source Source) (*Manifests, error) {
	manifests := &Manifests{objects: map[tree.ID][]sourced{}}
	files, problems := manifests.locate(source)
	contents := make([]content, len(files))
	limit := min(runtime.GOMAXPROCS(0), maxFilesAtOnce)
	var pool manifest.Pool
	_ = parallel.Each(context.Background(), len(files), limit, func(i int) error {
		contents[i] = readContent(files[i].path, source)
		for j := range contents[i].objects {
			object := &contents[i].objects[j]
			object.tidy()
			object.Object = pool.Share(object.Object)
		}
		return nil // problems are part of each content
	})

	var empty, repeats []string
	dropped := dropTally{}
	for i, read := range contents {
		manifests.Files++
		manifests.Lines += read.lines
		problems = append(problems, read.problems...)
		repeats = append(repeats, read.repeats...)
		if len(read.objects)+len(read.problems) == 0 {
			empty = append(empty, problem.Path(files[i].path))
		}
		if leaf := files[i].leaf; len(read.objects) > 0 {
			manifests.objects[leaf] = append(manifests.objects[leaf], read.objects...)
		}
	}
	manifests.Leaves = slices.SortedFunc(maps.Keys(manifests.objects), tree.ID.Compare)
	for object := range manifests.all() {
		if len(object.dropped) > 0 {
			dropped.add(object.dropped)
		}
	}
	if len(empty) > 0 && len(manifests.Leaves) > 0 {
		manifests.Warnings = append(manifests.Warnings, problem.In("", "%s no objects: %s",
			problem.Count(len(empty), "file holds", "files hold"), problem.Some(empty, maxNamed)))
	}
	manifests.Warnings = slices.Concat(manifests.Warnings, repeatWarnings(repeats), dropped.warnings(),
		manifests.cautions())
	problems = slices.Concat(problems,
		manifests.unfitNames(), scaffold.CaseClashes(manifests.Leaves), manifests.clashes())
	if len(problems) == 0 && len(manifests.Leaves) == 0 {
		problems = problem.List{problem.In(sourceName(source), "holds no Kubernetes objects").
			WithHint("Manifests are read from .yaml, .yml and .json files. " +
				"If a program was to print them, see whether it failed.")}
	}
	return manifests, problems.Err()
}

// maxFilesAtOnce bounds memory, should every file be as large as the limits allow.
const maxFilesAtOnce = 4

func sourceName(source Source) string {
	if source.Path == Stdin {
		return input.StdinName
	}
	return files.RealPath(source.Path)
}

func (m *Manifests) locate(source Source) ([]sourceFile, problem.List) {
	layout, err := parseLayout(source.Layout, source.Leaf)
	if err != nil {
		return nil, problem.From(err)
	}
	name := sourceName(source)
	if source.Path != Stdin {
		info, err := os.Stat(source.Path)
		if err != nil {
			_, unreadable := manifest.ReadFile(name)
			return nil, problem.From(cmp.Or(unreadable, err))
		}
		if info.IsDir() {
			found := finder{dir: name, layout: layout, exclude: source.Exclude, fleetDir: files.RealPath(source.FleetDir)}
			files := found.find()
			m.Warnings = found.warnings
			return files, found.problems
		}
		if !info.Mode().IsRegular() { // a shell's <(...) has no real path
			name = source.Path
		}
	}
	if layout.text != "" {
		return nil, problem.List{problem.In(name, "is not a directory, so no layout can tell its leaf").
			WithHint("Name the leaf with --leaf APP/ENV/CLUSTER, and give no --layout.")}
	}
	return []sourceFile{{name, layout.leavesOf(Stdin)[0]}}, nil
}

func (m *Manifests) has(leaf tree.ID) bool { return m.objects[leaf] != nil }

func (m *Manifests) apps() (names []string) {
	for _, id := range m.Leaves {
		names = append(names, id.App)
	}
	return slices.Compact(names)
}

// all yields the objects in the order of their leaves.
func (m *Manifests) all() iter.Seq[sourced] {
	return func(yield func(sourced) bool) {
		for _, id := range m.Leaves {
			for _, object := range m.objects[id] {
				if !yield(object) {
					return
				}
			}
		}
	}
}
