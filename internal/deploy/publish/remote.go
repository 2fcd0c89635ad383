package publish

import (
	"context"
	"errors"
	"regexp"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/git"
)

// Credentials stand before a URL's host, or in its query, which git may quote without the scheme.
var (
	urlUser  = regexp.MustCompile(`://\S*@`)
	urlQuery = regexp.MustCompile(`\?[^\s'=]+=[^\s']*`)
)

func redact(text string) string {
	return urlQuery.ReplaceAllString(urlUser.ReplaceAllString(text, "://***@"), "?***")
}

type remoteBranch struct {
	repo         *git.Repo
	remote, name string
}

func (p *Publisher) remoteBranch(ctx context.Context) (remoteBranch, error) {
	branch := remoteBranch{repo: p.Repo, remote: p.Remote, name: p.Branch}
	if p.Remote == "" || strings.HasPrefix(p.Remote, "-") {
		return branch, problem.In("", "%q is no remote", redact(p.Remote)).WithHint("Give --remote a remote's name or URL.")
	}
	if branch.name == "" {
		ref, err := p.Repo.Line(ctx, "symbolic-ref", "--quiet", "HEAD")
		if answeredNo(err) {
			return branch, problem.In("", "HEAD is on no branch").WithHint("Name the branch to publish to with --branch.")
		}
		branch.name = strings.TrimPrefix(ref, "refs/heads/")
		return branch, err
	}
	_, err := p.Repo.Line(ctx, "check-ref-format", branch.ref())
	if answeredNo(err) {
		return branch, problem.In("", "%q is no branch name", branch.name)
	}
	return branch, err
}

func (b remoteBranch) ref() string    { return "refs/heads/" + b.name }
func (b remoteBranch) String() string { return b.name + " on " + redact(b.remote) }

// failure words the error of a command that talked to the remote, which may quote its URL.
func (b remoteBranch) failure(action string, err error) error {
	if failure, ran := errors.AsType[*git.Error](err); ran {
		return problem.In("", "cannot %s %s", action, b).WithHint("%s", redact(failure.Stderr))
	}
	return err
}

func (b remoteBranch) tip(ctx context.Context) (string, error) {
	listing, err := b.repo.Line(ctx, "ls-remote", b.remote, b.ref())
	if err != nil {
		return "", b.failure("read", err)
	}
	for line := range strings.SplitSeq(listing, "\n") {
		if commit, ref, _ := strings.Cut(line, "\t"); ref == b.ref() {
			return commit, nil
		}
	}
	return "", problem.In("", "there is no branch %s", b).WithHint("Push the sources first, or name another with --branch.")
}

func (b remoteBranch) fetch(ctx context.Context, options ...string) error {
	args := append([]string{"fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head", "--no-auto-gc", "--refmap="}, options...)
	_, err := b.repo.Run(ctx, nil, append(args, b.remote, b.ref())...)
	return b.failure("fetch", err)
}

// fetchAfter fetches the branch's tip, which must be head or descend from it.
func (b remoteBranch) fetchAfter(ctx context.Context, head string) (string, error) {
	tip, err := b.tip(ctx)
	if err != nil || tip == head {
		return tip, err
	}
	if err := b.fetch(ctx); err != nil {
		return "", err
	}
	if _, err := b.repo.Line(ctx, "cat-file", "-e", tip); answeredNo(err) {
		return "", errMoved
	}
	_, err = b.repo.Line(ctx, "merge-base", "--is-ancestor", head, tip)
	if answeredNo(err) && b.isShallow(ctx) { // the link may lie in the missing history
		if err := b.fetch(ctx, "--unshallow"); err != nil {
			return "", err
		}
		_, err = b.repo.Line(ctx, "merge-base", "--is-ancestor", head, tip)
	}
	if answeredNo(err) {
		return "", problem.In("", "HEAD, %s, is not part of %s", Short(head), b).
			WithHint("publish pushes no sources. Push or merge them first, or check out the branch.")
	}
	return tip, err
}

func (b remoteBranch) isShallow(ctx context.Context) bool {
	answer, err := b.repo.Line(ctx, "rev-parse", "--is-shallow-repository")
	return err == nil && answer == "true"
}

// push tells a lost race from a refusal by where the branch is afterwards, since servers word both as they like.
func (b remoteBranch) push(ctx context.Context, parent, commit string) error {
	_, refusal := b.repo.Run(ctx, nil, "push", "--quiet", "--no-follow-tags", "--recurse-submodules=no", b.remote, commit+":"+b.ref())
	if refusal == nil {
		return nil
	}
	switch now, err := b.tip(ctx); {
	case err != nil || now == parent:
		return b.failure("push to", refusal)
	case now == commit: // only the answer was lost
		return nil
	}
	return errMoved
}
