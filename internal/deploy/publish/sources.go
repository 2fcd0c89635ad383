package publish

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
)

const maxListedFiles = 10

// checkedOut returns HEAD, if the sources in the work tree are HEAD's.
func (p *publisher) checkedOut(ctx context.Context) (string, error) {
	head, err := p.repo.FindCommit(ctx, "HEAD")
	if err != nil {
		return "", err
	}
	if head == "" {
		return "", problem.In(p.repo.Dir, "the repository has no commit yet").
			WithHint("Commit the fleet and push it first.")
	}
	edits, err := p.repo.Edits(ctx)
	if err != nil {
		return "", err
	}
	var dirty []string
	for _, edit := range edits {
		isSource := slices.ContainsFunc(p.sources, func(folder string) bool { return files.Within(folder, edit.Path) })
		if !files.Within(p.out, edit.Path) && (!edit.Untracked || isSource) {
			dirty = append(dirty, problem.Path(filepath.Join(p.repo.Dir, edit.Path)))
		}
	}
	if len(dirty) > maxListedFiles {
		dirty = append(dirty[:maxListedFiles], "...")
	}
	if len(dirty) > 0 {
		return "", problem.In("", "the work tree differs from HEAD: %s", strings.Join(dirty, ", ")).
			WithHint("Only committed sources are published. Commit and push these changes, or set them aside.")
	}
	return head, nil
}

// sameSources reports whether two commits differ at most in the output.
func (p *publisher) sameSources(ctx context.Context, a, b string) (bool, error) {
	paths, err := p.repo.Changed(ctx, a, b)
	return !slices.ContainsFunc(paths, func(path string) bool { return !files.Within(p.out, path) }), err
}

// publishedSource returns the commit of which tip is the published render, or "" if it is none.
func (p *publisher) publishedSource(ctx context.Context, tip string) (string, error) {
	named, err := p.repo.Trailer(ctx, tip, sourceTrailer)
	if err != nil || named == "" {
		return "", err
	}
	source, err := p.repo.FindCommit(ctx, named)
	if err != nil || source == "" {
		return "", err
	}
	// The trailer may have been cherry-picked, or belong to another fleet's output.
	if same, err := p.sameSources(ctx, source, tip); err != nil || !same {
		return "", err
	}
	return source, nil
}
