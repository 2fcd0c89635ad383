package evaluator

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/apple/pkl-go/pkl"

	paths "fleetgen/internal/base/files"
	"fleetgen/internal/pkl/deps"
)

// files is the only way from Pkl to the file system.
type files struct {
	mutex   sync.RWMutex // for root
	root    string
	limit   int64
	journal *journal
	alias   alias
}

// moveTo makes another directory the only one that may be read. It reports whether Pkl has its shared modules.
func (f *files) moveTo(root string) (shared bool) {
	f.mutex.Lock()
	f.root = root
	f.mutex.Unlock()
	f.journal.forget()
	shared = f.alias.moveTo(root, f.load)
	// The keys were made earlier, and a module may have been changed back since.
	for _, kept := range f.alias.kept() {
		f.journal.observe(kept)
	}
	return shared
}

func (*files) Scheme() string            { return "file" }
func (*files) IsGlobbable() bool         { return true }
func (*files) HasHierarchicalUris() bool { return true }

// ListElements follows Pkl's own listing: a missing directory is empty, and links are left out.
func (f *files) ListElements(address url.URL) ([]pkl.PathElement, error) {
	dir, err := f.alias.realData(address.Path)
	if err != nil {
		return nil, err
	}
	entries, err := f.list(dir)
	f.journal.observe(deps.SawListing(dir, entries))
	if err != nil && !deps.Absent(err) {
		return nil, f.refuse(err)
	}
	var elements []pkl.PathElement
	for _, entry := range entries {
		if entry.Type()&fs.ModeSymlink == 0 {
			elements = append(elements, pkl.NewPathElement(entry.Name(), entry.IsDir()))
		}
	}
	return elements, nil
}

func (f *files) list(path string) ([]fs.DirEntry, error) {
	dir, err := f.resolve(path)
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == gitDirectory }), err
}

// read returns a file's bytes. Any error but absence is recorded as a refusal.
func (f *files) read(path string) ([]byte, error) {
	data, err := f.load(path)
	f.journal.observe(deps.SawFile(path, data, err == nil))
	switch {
	case deps.Absent(err):
		return nil, errors.New(noSuchFile + path)
	case err != nil:
		return nil, f.refuse(err)
	}
	return data, nil
}

const noSuchFile = "there is no file "

func (f *files) load(path string) ([]byte, error) {
	file, err := f.open(path)
	if errors.Is(err, paths.ErrNotRegular) {
		return nil, &Error{Message: "cannot read " + path + ": it is not a regular file"}
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if file.Size > f.limit {
		message := fmt.Sprintf("%s is %s, over the limit of %s", path, byteCount(file.Size), byteCount(f.limit))
		return nil, &Error{Message: message, Guard: GuardFileBytes}
	}
	return file.ReadAll(nil)
}

func (f *files) open(path string) (paths.Regular, error) {
	// Resolving takes a system call for each folder on the way, and few paths have a link.
	if f.admit(filepath.Clean(path)) == nil {
		if file, err := paths.OpenUnlinked(path); err == nil {
			return file, nil
		}
	}
	resolved, err := f.resolve(path)
	if err != nil {
		return paths.Regular{}, err
	}
	return paths.Open(resolved, 0)
}

// resolve follows links, and refuses a path that ends up outside the sandbox, existing or not.
func (f *files) resolve(path string) (string, error) {
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		resolved = filepath.Clean(path)
	}
	if refusal := f.admit(resolved); refusal != nil {
		return "", refusal
	}
	return resolved, err
}

// admit judges a path that has no links.
func (f *files) admit(resolved string) error {
	f.mutex.RLock()
	relative, inside := paths.Relative(f.root, resolved)
	f.mutex.RUnlock()
	switch {
	case !inside:
		return &Error{Message: "refused to read " + resolved + ": it lies outside the project", Guard: GuardRoot}
	// It differs between clones, and CI keeps its credentials there.
	case strings.Contains("/"+strings.ToLower(relative)+"/", "/"+gitDirectory+"/"):
		return &Error{Message: "refused to read " + resolved + ": git's own files are no input"}
	}
	return nil
}

const gitDirectory = ".git"

func (f *files) refuse(err error) error {
	refusal, isRefusal := errors.AsType[*Error](err)
	if !isRefusal {
		refusal = &Error{Message: "cannot " + err.Error()}
	}
	return f.journal.refuse(refusal)
}
