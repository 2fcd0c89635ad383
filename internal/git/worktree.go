package git

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"
)

// Edit is a file of the work tree that differs from HEAD.
type Edit struct {
	Path      string // from the top; that of a repository within this one ends with a slash
	Untracked bool
}

// Edits lists the files that are added, changed or deleted, staged or not. Any paths limit the list to themselves.
// What a file manager leaves behind is no edit.
func (r *Repo) Edits(ctx context.Context, paths ...string) ([]Edit, error) {
	args := []string{"status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--"}
	records, err := r.records(ctx, append(args, paths...)...)
	if err != nil {
		return nil, err
	}
	var edits []Edit
	for _, record := range records {
		if name := record[len("XY "):]; !isLitter(name) {
			edits = append(edits, Edit{Path: name, Untracked: strings.HasPrefix(record, "??")})
		}
	}
	return edits, nil
}

// isLitter reports whether a file is one that a file manager leaves in the folders that it shows.
func isLitter(name string) bool {
	return slices.Contains([]string{".DS_Store", "Thumbs.db", "desktop.ini"}, path.Base(name))
}

// WorkTreeFiles lists the files that are tracked, even if deleted, and the untracked ones that are not ignored.
func (r *Repo) WorkTreeFiles(ctx context.Context) ([]string, error) {
	return r.records(ctx, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
}

// Ignored returns those of the paths that git is told not to track, spelt as they were given.
// If git fails at one path, it returns what it found until then.
func (r *Repo) Ignored(ctx context.Context, paths ...string) ([]string, error) {
	// git goes through its whole index for each path, so only those that a pattern matches are looked up there.
	matched, matchErr := r.checkIgnore(ctx, paths, "--no-index")
	if len(matched) == 0 {
		return nil, matchErr
	}
	untracked, err := r.checkIgnore(ctx, matched)
	return untracked, cmp.Or(err, matchErr)
}

func (r *Repo) checkIgnore(ctx context.Context, paths []string, flags ...string) ([]string, error) {
	input := strings.NewReader(strings.Join(paths, "\x00"))
	output, err := r.withPathspecMagic().run(ctx, input, append([]string{"check-ignore", "--stdin", "-z"}, flags...)...)
	if answeredNo(err) {
		return nil, nil
	}
	return splitRecords(output), err
}

// Ignores reports whether git is told not to track a path. If git cannot say, it is not.
func (r *Repo) Ignores(ctx context.Context, path string) bool {
	ignored, _ := r.Ignored(ctx, path)
	return len(ignored) > 0
}
