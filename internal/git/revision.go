package git

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fleetgen/internal/base/problem"
)

// Revision is a commit, and what the user called it.
type Revision struct{ Name, Commit string }

// sinceFork after a name means, as in git diff, the commit at which HEAD left it.
const sinceFork = "..."

const shallowRemedy = "This clone is shallow. Fetch the history with `git fetch --unshallow`; " +
	"in CI, set fetch-depth: 0 or GIT_DEPTH: 0."

// Resolve finds the commit that name stands for.
func (r *Repo) Resolve(ctx context.Context, name string) (Revision, error) {
	plain, forked := strings.CutSuffix(strings.Replace(name, sinceFork+"HEAD", sinceFork, 1), sinceFork)
	commit, err := r.FindCommit(ctx, plain)
	_, refused := errors.AsType[*Error](err)
	if refused || err == nil && (commit == "" || strings.HasPrefix(commit, "^")) {
		return Revision{}, r.unknownRevision(ctx, plain)
	}
	revision := Revision{Name: plain, Commit: commit}
	if err != nil || !forked {
		return revision, err
	}
	return r.ForkPoint(ctx, revision)
}

func (r *Repo) unknownRevision(ctx context.Context, name string) error {
	unknown := problem.In("", "git knows no revision %q", name)
	if start, _, isRange := strings.Cut(name, ".."); isRange && start != "" {
		return problem.In("", "%s is a range, but the comparison is always with the work tree", name).
			WithHint("Name one revision: %s, or %s%s for the commit at which this branch left it.", start, start, sinceFork)
	}
	refs, _ := r.line(ctx, "for-each-ref", "--format=%(refname:short)") // only for a hint
	names := strings.Fields(refs)
	remote := slices.IndexFunc(names, func(ref string) bool { return strings.HasSuffix(ref, "/"+name) })
	meant, isTypo := problem.Typo(name, names)
	switch {
	case remote >= 0:
		return unknown.WithHint("Did you mean %s?", names[remote])
	case r.IsShallow(ctx):
		return unknown.WithHint("%s\nIf it is another branch, fetch that too.", shallowRemedy)
	case isTypo:
		return unknown.WithHint("Did you mean %s?", meant)
	}
	return unknown.WithHint("Check the spelling, or fetch it.")
}

// ForkPoint returns the latest commit that HEAD shares with base.
func (r *Repo) ForkPoint(ctx context.Context, base Revision) (Revision, error) {
	commit, err := r.line(ctx, "merge-base", base.Commit, "HEAD")
	if answeredNo(err) {
		unrelated := problem.In("", "HEAD and %s have no commit in common", base.Name)
		if r.IsShallow(ctx) {
			return Revision{}, unrelated.WithHint(shallowRemedy)
		}
		return Revision{}, unrelated.WithHint("Name the branch that this one was started from.")
	}
	if commit != base.Commit {
		base.Name += sinceFork
	}
	return Revision{Name: base.Name, Commit: commit}, err
}

// Behind counts the commits of base that HEAD lacks and that change something outside except.
func (r *Repo) Behind(ctx context.Context, base Revision, except string) (int, error) {
	args := []string{"rev-list", "--count", "HEAD.." + base.Commit}
	if relative, inside := r.Relative(except); inside {
		args = append(args, "--", ":(exclude,literal)"+relative)
	}
	count, err := r.withPathspecMagic().line(ctx, args...)
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(count)
}

// Touched lists the files under dir that differ between a commit and HEAD or the work tree, new ones too.
func (r *Repo) Touched(ctx context.Context, since Revision, dir string) ([]string, error) {
	relative, inside := r.Relative(dir)
	if !inside {
		return nil, fmt.Errorf("%s lies outside the git work tree", problem.Path(dir))
	}
	touched, err := r.Changed(ctx, since.Commit, "HEAD", relative)
	if err != nil {
		return nil, err
	}
	touched = slices.DeleteFunc(touched, isLitter)
	edits, err := r.Edits(ctx, relative)
	if err != nil {
		return nil, err
	}
	for _, edit := range edits {
		touched = append(touched, edit.Path)
	}
	for i, path := range touched {
		touched[i] = strings.TrimPrefix(path, relative+"/")
	}
	slices.Sort(touched)
	return slices.Compact(touched), nil
}
