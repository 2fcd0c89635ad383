package git

import (
	"context"
	"strings"
)

// Following lists the revisions, as Argo CD spells them, that move when the work tree is merged into base.
// If base is no branch, they are the current branch and the remote's default one.
func (r *Repo) Following(ctx context.Context, base Revision) []string {
	name := strings.TrimSuffix(base.Name, sinceFork)
	branches := []string{r.branchOf(ctx, name)}
	if name == "HEAD" || branches[0] == "" {
		branches = []string{r.branchOf(ctx, "HEAD"), r.branchOf(ctx, "origin/HEAD")}
	}
	following := []string{"HEAD"}
	for _, branch := range branches {
		if branch != "" {
			following = append(following, branch, "refs/heads/"+branch)
		}
	}
	return following
}

// branchOf leaves out the remote, and is empty for anything but a branch.
func (r *Repo) branchOf(ctx context.Context, name string) string {
	ref, _ := r.line(ctx, "rev-parse", "--verify", "--quiet", "--symbolic-full-name", "--end-of-options", name)
	if remote, isRemote := strings.CutPrefix(ref, "refs/remotes/"); isRemote {
		_, branch, _ := strings.Cut(remote, "/")
		return branch
	}
	if branch, isLocal := strings.CutPrefix(ref, "refs/heads/"); isLocal {
		return branch
	}
	return ""
}
