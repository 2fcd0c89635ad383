package repos

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"fleetgen/internal/git"
)

type kind int

const (
	file kind = iota
	directory
	link
	submodule
)

const maxLinks = 40

// ErrOutside is the cause when a path or a symbolic link leaves the repository, or never ends.
var ErrOutside = errors.New("does not lead to a place inside the repository")

// Tree is a repository's files at one revision. Paths have slashes and start at its top.
// Errors about absent paths match [fs.ErrNotExist].
type Tree struct {
	Commit string // empty for a plain directory

	checkout *git.Repo // set if the tree is from the user's copy
	kinds    map[string]kind
	children map[string][]string
	read     func(name string) ([]byte, error) // a file's content, or a link's target
}

func newTree() *Tree {
	return &Tree{kinds: map[string]kind{".": directory}, children: map[string][]string{}}
}

func (t *Tree) add(name string, kind kind) {
	// A git tree can hold a name such as "..", which no checkout can.
	if fs.ValidPath(name) && name != "." {
		t.kinds[name] = kind
		t.children[path.Dir(name)] = append(t.children[path.Dir(name)], name)
	}
}

// Directories lists all but the top, in lexical walk order. Links are not followed.
func (t *Tree) Directories() []string {
	names := t.names(directory, submodule)
	slices.SortFunc(names, func(a, b string) int { return slices.Compare(strings.Split(a, "/"), strings.Split(b, "/")) })
	return names
}

// Files lists files and links, sorted.
func (t *Tree) Files() []string { return slices.Sorted(slices.Values(t.names(file, link))) }

func (t *Tree) names(kinds ...kind) (names []string) {
	for name, kind := range t.kinds {
		if name != "." && slices.Contains(kinds, kind) {
			names = append(names, name)
		}
	}
	return names
}

// Uncommitted reports whether the tree is what a work tree has checked out, but for edits under dir, which it lacks.
func (t *Tree) Uncommitted(ctx context.Context, dir string) bool {
	if t.checkout == nil {
		return false
	}
	head, _ := t.checkout.FindCommit(ctx, "HEAD")
	edits, _ := t.checkout.Edits(ctx, dir) // fails in a bare repository, which has none
	return head == t.Commit && len(edits) > 0
}

// UncommittedFiles lists what is added, edited or deleted in the work tree of the copy that the tree is from.
func (t *Tree) UncommittedFiles(ctx context.Context) (names []string) {
	if t.checkout == nil {
		return nil
	}
	edits, _ := t.checkout.Edits(ctx) // fails in a bare repository, which has none
	for _, edit := range edits {
		names = append(names, strings.TrimSuffix(edit.Path, "/"))
	}
	return names
}

// ReadFile follows links, as long as they stay in the repository.
func (t *Tree) ReadFile(name string) ([]byte, error) {
	resolved, err := t.resolve(name)
	if err != nil {
		return nil, err
	}
	if t.kinds[resolved] != file {
		return nil, fmt.Errorf("%s is a directory: %w", name, fs.ErrNotExist)
	}
	return t.read(resolved)
}

// ReadAll returns every file under dir, by its path from there, with links replaced by what they lead to.
func (t *Tree) ReadAll(dir string) (map[string][]byte, error) {
	files := map[string][]byte{}
	return files, t.collect(files, dir, "", nil)
}

func (t *Tree) collect(files map[string][]byte, name, as string, ancestors []string) error {
	resolved, err := t.resolve(name)
	switch {
	case err != nil:
		return err
	case slices.Contains(ancestors, resolved):
		return fmt.Errorf("%s %w", name, ErrOutside)
	case t.kinds[resolved] == file && as == "":
		return fmt.Errorf("%s is a file: %w", name, fs.ErrNotExist)
	case t.kinds[resolved] == file:
		files[as], err = t.read(resolved)
		return err
	}
	for _, child := range t.children[resolved] {
		if err := t.collect(files, child, path.Join(as, path.Base(child)), append(ancestors, resolved)); err != nil {
			return err
		}
	}
	return nil
}

func (t *Tree) resolve(name string) (string, error) {
	at := "."
	rest := strings.Split(name, "/")
	links := 0
	for len(rest) > 0 {
		next := path.Join(at, rest[0])
		rest = rest[1:]
		kind, exists := t.kinds[next]
		switch {
		case next == "..":
			return "", fmt.Errorf("%s %w", name, ErrOutside)
		case !exists:
			return "", fmt.Errorf("%s: %w", name, fs.ErrNotExist)
		case kind == submodule:
			return "", fmt.Errorf("%s is a git submodule, which fleetgen does not read; "+
				"give --repo a plain directory that has its files", next)
		case kind == link:
			target, err := t.read(next)
			if err != nil {
				return "", err
			}
			links++
			if links > maxLinks || path.IsAbs(string(target)) {
				return "", fmt.Errorf("%s %w", name, ErrOutside)
			}
			rest = append(strings.Split(string(target), "/"), rest...)
		default:
			at = next
		}
	}
	return at, nil
}
