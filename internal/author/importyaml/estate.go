// Package importyaml turns existing manifests into the modules of a fleet, and proves that these render the same objects.
package importyaml

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"maps"
	"os"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"fleetgen/internal/author/scaffold"
	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/manifest"
)

// Stdin is the [Source.Path] that stands for [Source.Stream].
const Stdin = "-"

// Source says where manifests are, and which leaves they belong to.
type Source struct {
	Path         string // a directory, a file or [Stdin]
	Stream       io.Reader
	Layout, Leaf string
	Exclude      []string // globs
	FleetDir     string   // not read, should it lie inside Path
}

// Estate is the objects of a source, by leaf.
type Estate struct {
	Leaves       []tree.ID // sorted
	Files, Lines int
	Warnings     problem.List

	objects map[tree.ID][]sourced
}

// sourced is an object and where it was read.
type sourced struct {
	manifest.Object
	file string
	line int
}

func (s sourced) place() string { return fmt.Sprintf("%s:%d", problem.Path(s.file), s.line) }

func (s sourced) problem(format string, args ...any) problem.Problem {
	return problem.Problem{File: s.file, Line: s.line, Message: fmt.Sprintf(format, args...)}
}

// ObjectCount returns how many objects all leaves have together.
func (e *Estate) ObjectCount() (count int) {
	for _, objects := range e.objects {
		count += len(objects)
	}
	return count
}

// Read reads a source, and reports all its problems together. The estate is never nil, and holds the warnings either way.
func Read(source Source) (*Estate, error) {
	estate := &Estate{objects: map[tree.ID][]sourced{}}
	files, problems := estate.locate(source)
	contents := make([]content, len(files))
	var group errgroup.Group
	group.SetLimit(min(runtime.GOMAXPROCS(0), mostFilesAtOnce))
	for i, file := range files {
		group.Go(func() error { contents[i] = readContent(file.path, source); return nil })
	}
	_ = group.Wait() // problems are part of each content

	var empty []string
	dropped := dropTally{}
	for i, read := range contents {
		estate.Files++
		estate.Lines += read.lines
		problems = append(problems, read.problems...)
		if len(read.objects)+len(read.problems) == 0 {
			empty = append(empty, problem.Path(files[i].path))
		}
		if leaf := files[i].leaf; len(read.objects) > 0 {
			estate.objects[leaf] = append(estate.objects[leaf], read.objects...)
		}
	}
	estate.Leaves = slices.SortedFunc(maps.Keys(estate.objects), tree.ID.Compare)
	cautions := estate.cautions() // they rest on fields that are about to go
	for object := range estate.all() {
		dropped.add(dropServerFields(object.Object))
	}
	if len(empty) > 0 && len(estate.Leaves) > 0 {
		estate.Warnings = append(estate.Warnings, problem.In("", "%s no objects: %s",
			problem.Count(len(empty), "file holds", "files hold"), problem.Some(empty, mostNamed)))
	}
	estate.Warnings = slices.Concat(estate.Warnings, dropped.warnings(), cautions)
	problems = slices.Concat(problems, estate.unfitNames(), scaffold.CaseClashes(estate.Leaves), estate.clashes())
	if len(problems) == 0 && len(estate.Leaves) == 0 {
		problems = problem.List{problem.In(sourceName(source), "holds no Kubernetes objects").
			WithHint("Manifests are read from .yaml, .yml and .json files. If a program was to print them, see whether it failed.")}
	}
	return estate, problems.Err()
}

// mostFilesAtOnce bounds memory, should every file be as large as the limits allow.
const mostFilesAtOnce = 4

func sourceName(source Source) string {
	if source.Path == Stdin {
		return "standard input"
	}
	return files.RealPath(source.Path)
}

func (e *Estate) locate(source Source) ([]sourceFile, problem.List) {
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
			e.Warnings = found.warnings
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

// all yields the objects in the order of their leaves.
func (e *Estate) all() iter.Seq[sourced] {
	return func(yield func(sourced) bool) {
		for _, id := range e.Leaves {
			for _, object := range e.objects[id] {
				if !yield(object) {
					return
				}
			}
		}
	}
}
