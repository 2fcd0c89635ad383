package publish

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/git"
)

const mostListedFiles = 10

func inside(path, folder string) bool {
	return folder == "." || path == folder || strings.HasPrefix(path, folder+"/")
}

// answeredNo reports whether a git command that answers by its exit code ran, and said no.
func answeredNo(err error) bool {
	failure, ran := errors.AsType[*git.Error](err)
	return ran && failure.Code == 1
}

// checkedOut returns HEAD, if the sources in the work tree are HEAD's.
func (p *Publisher) checkedOut(ctx context.Context) (string, error) {
	head, err := p.Repo.Line(ctx, "rev-parse", "--quiet", "--verify", "HEAD")
	if answeredNo(err) {
		return "", problem.In(p.Repo.Dir, "the repository has no commit yet").WithHint("Commit the fleet and push it first.")
	} else if err != nil {
		return "", err
	}
	entries, err := p.Repo.Records(ctx, "status", "--porcelain", "-z", "--untracked-files=all", "--no-renames")
	if err != nil {
		return "", err
	}
	var dirty []string
	for _, entry := range entries {
		state, path := entry[:2], entry[3:]
		isSource := slices.ContainsFunc(p.Sources, func(folder string) bool { return inside(path, folder) })
		if !inside(path, p.Out) && (state != "??" || isSource) {
			dirty = append(dirty, problem.Path(filepath.Join(p.Repo.Dir, path)))
		}
	}
	if len(dirty) > mostListedFiles {
		dirty = append(dirty[:mostListedFiles], "...")
	}
	if len(dirty) > 0 {
		return "", problem.In("", "the work tree differs from HEAD: %s", strings.Join(dirty, ", ")).
			WithHint("Only committed sources are published. Commit and push these changes, or set them aside.")
	}
	return head, nil
}

// sameSources reports whether two commits differ at most in the output.
func (p *Publisher) sameSources(ctx context.Context, a, b string) (bool, error) {
	paths, err := p.Repo.Records(ctx, "diff-tree", "-r", "-z", "--name-only", "--no-renames", a, b)
	return !slices.ContainsFunc(paths, func(path string) bool { return !inside(path, p.Out) }), err
}

// publishedSource returns the commit of which tip is the published render, or "" if it is none.
func (p *Publisher) publishedSource(ctx context.Context, tip string) (string, error) {
	named, err := p.Repo.Line(ctx, "log", "-1", "--no-show-signature", "--format=%(trailers:key="+sourceTrailer+",valueonly)", tip)
	if named = strings.TrimSpace(named); err != nil || named == "" {
		return "", err
	}
	source, err := p.Repo.Line(ctx, "rev-parse", "--quiet", "--verify", "--end-of-options", named+"^{commit}")
	if answeredNo(err) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	// The trailer may have been cherry-picked, or belong to another fleet's output.
	if same, err := p.sameSources(ctx, source, tip); err != nil || !same {
		return "", err
	}
	return source, nil
}
