package git

import (
	"context"
	"strings"
)

// Mode tells what an entry of a commit is. Any value but these is a regular file.
type Mode string

// The modes, as git spells them.
const (
	Directory Mode = "040000"
	Symlink   Mode = "120000"
	Submodule Mode = "160000"
)

// Entry is a file, a directory, a link or a submodule of a commit.
type Entry struct {
	Path string // from the top
	Mode Mode
	Hash string
}

// Entries lists what a commit holds, at every depth. Any paths limit the list to themselves and their parents.
func (r *Repo) Entries(ctx context.Context, commit string, paths ...string) ([]Entry, error) {
	args := []string{"ls-tree", "-r", "-t", "-z", "--full-tree", commit, "--"}
	records, err := r.records(ctx, append(args, paths...)...)
	if err != nil {
		return nil, err
	}
	entries := make([]Entry, len(records))
	for i, record := range records {
		facts, path, _ := strings.Cut(record, "\t")
		fields := strings.Fields(facts) // MODE TYPE HASH
		entries[i] = Entry{Path: path, Mode: Mode(fields[0]), Hash: fields[2]}
	}
	return entries, nil
}

// Changed lists the files that differ between two commits. Any paths limit the list to themselves.
func (r *Repo) Changed(ctx context.Context, from, to string, paths ...string) ([]string, error) {
	args := []string{"diff-tree", "-r", "-z", "--name-only", "--no-renames", from, to, "--"}
	return r.records(ctx, append(args, paths...)...)
}
