package git

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// CommitFiles records the paths as the snapshot has them now, on top of the commit that it was copied from.
// A path that is no regular file there is deleted. It moves no branch, and returns "" if nothing differs.
// The commit is signed if commit.gpgSign says so.
func (r *Repo) CommitFiles(ctx context.Context, s *Snapshot, paths []string, message string) (string, error) {
	parent := s.Commit
	entries, err := r.store(ctx, s, paths)
	if err != nil {
		return "", err
	}
	staging, err := s.privateIndex(ctx, r, parent)
	if err != nil {
		return "", err
	}
	if _, err := staging.run(ctx, strings.NewReader(entries), "update-index", "-z", "--index-info"); err != nil {
		return "", err
	}
	after, err := staging.line(ctx, "write-tree", "--missing-ok") // or a partial clone would fetch every file
	if err != nil {
		return "", err
	}
	before, err := r.line(ctx, "rev-parse", parent+"^{tree}")
	if err != nil || before == after {
		return "", err
	}
	// Unlike `git commit`, commit-tree does not look at this setting.
	signs, err := r.line(ctx, "config", "--type=bool", "--default=false", "commit.gpgSign")
	if err != nil {
		return "", err
	}
	args := []string{"commit-tree", after, "-p", parent, "-m", message}
	if signs == "true" {
		args = append(args, "-S")
	}
	return r.withIdentity(ctx).line(ctx, args...)
}

// store writes blobs and returns input for update-index.
// Unlike `git add`, it heeds no ignore rule, filter or line-end setting.
func (r *Repo) store(ctx context.Context, s *Snapshot, paths []string) (string, error) {
	var entries, files strings.Builder
	var present []string
	for _, name := range paths {
		file := filepath.Join(s.Dir, name)
		info, err := os.Lstat(file)
		switch {
		case err == nil && info.Mode().IsRegular():
			present = append(present, name)
			files.WriteString(file + "\n")
		case err == nil || errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR):
			fmt.Fprintf(&entries, "0 %s\t%s\x00", strings.Repeat("0", len(s.Commit)), name)
		default:
			return "", err
		}
	}
	output, err := r.run(ctx, strings.NewReader(files.String()), "hash-object", "-w", "--no-filters", "--stdin-paths")
	if err != nil {
		return "", err
	}
	blobs := strings.Fields(string(output))
	if len(blobs) != len(present) {
		return "", fmt.Errorf("git stored %d of %d files", len(blobs), len(present))
	}
	for i, name := range present {
		fmt.Fprintf(&entries, "100644 %s\t%s\x00", blobs[i], name)
	}
	return entries.String(), nil
}

// withIdentity signs as fleetgen where git has not been told a name.
func (r *Repo) withIdentity(ctx context.Context) *Repo {
	for _, role := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} {
		if _, err := r.line(ctx, "-c", "user.useConfigOnly=true", "var", role+"_IDENT"); err != nil {
			r = r.with(role+"_NAME=fleetgen", role+"_EMAIL=fleetgen@localhost")
		}
	}
	return r
}

// Short abbreviates a commit's name for a message.
func Short(commit string) string { return commit[:min(len(commit), 12)] }
