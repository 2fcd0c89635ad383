// Package index reads a work tree's index file, as gitformat-index(5) describes it.
//
// Every render consults it, so it is read without git: that is quicker, and works where git is not installed
// or distrusts the checkout's owner, as in many containers.
package index

import (
	"crypto/sha1" //nolint:gosec // only for the length of a hash
	"crypto/sha256"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
)

// Entry is something that git tracks.
type Entry struct {
	Path      string // from the top
	Submodule bool
	Directory bool // of a sparse index, which does not say what is in it
	// Skipped and Assumed are the bits skip-worktree and assume-unchanged. With either, git takes a file
	// that is absent for one that is unchanged.
	Skipped, Assumed bool
}

var errFormat = errors.New("it is damaged, or in a format that fleetgen does not know")

// Read lists the entries of the work tree whose top is dir. There are none if it has no index.
func Read(dir string) ([]Entry, error) {
	path := filepath.Join(GitDir(dir), "index")
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var entries []Entry
	if err == nil {
		entries, err = decode(data, filepath.Dir(path))
	}
	if err != nil {
		return nil, problem.In(path, "cannot read git's index: %v", files.Cause(err)).
			WithHint("It tells whether a source is deleted or only not checked out. See what `git status` says.")
	}
	return entries, nil
}

// GitDir follows the file that stands for .git in a submodule or a linked work tree.
func GitDir(top string) string {
	dotGit := filepath.Join(top, ".git")
	text, err := os.ReadFile(dotGit)
	if err != nil {
		return dotGit
	}
	dir := strings.TrimSpace(strings.TrimPrefix(string(text), "gitdir:"))
	if filepath.IsAbs(dir) {
		return dir
	}
	return filepath.Join(top, dir)
}

// decode tries both lengths of hash. The file does not name its own, but adds up with only one.
func decode(data []byte, gitDir string) ([]Entry, error) {
	for _, hashSize := range []int{sha1.Size, sha256.Size} {
		entries, link, err := parse(data, hashSize)
		switch {
		case err != nil:
		case link != nil:
			return joinShared(entries, link, gitDir, hashSize)
		default:
			return entries, nil
		}
	}
	return nil, errFormat
}
