// Package publish commits a render to a remote branch, such that an older render never replaces a newer one.
//
// Each commit holds the render of its own parent's sources, and is pushed as a fast-forward.
// So whichever run wins a race, the output matches the sources beside it.
package publish

import (
	"context"
	"errors"
	"path/filepath"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/git"
)

const mostAttempts = 5

// Publisher publishes one fleet. It leaves the work tree, the index and the local branches as they are.
type Publisher struct {
	Repo           *git.Repo
	Remote, Branch string   // an empty Branch means the current one
	Sources        []string // folders in which an untracked file is a mistake, as git spells them
	Out            string   // as git spells it

	// Render brings Out up to date in the snapshot, and returns the manifests, relative to Out, that it holds or removed.
	// newer says that the sources there are newer than HEAD's.
	Render func(ctx context.Context, snapshot *git.Snapshot, newer bool) ([]string, error)
	Notify func(format string, args ...any)
}

// Result tells what a run did.
type Result struct {
	Branch     string
	Source     string // the commit whose render the branch now holds
	Commit     string // empty if the branch held it already
	Superseded bool   // Source is newer than HEAD
}

var errMoved = errors.New("the branch moved")

// Publish makes the remote branch hold the render of its own sources, which must include HEAD.
func (p *Publisher) Publish(ctx context.Context) (Result, error) {
	head, err := p.checkedOut(ctx)
	if err != nil {
		return Result{}, err
	}
	remote, err := p.remoteBranch(ctx)
	if err != nil {
		return Result{}, err
	}
	for attempt := 1; ; attempt++ {
		result, err := p.attempt(ctx, remote, head)
		switch {
		case !errors.Is(err, errMoved):
			return result, err
		case attempt == mostAttempts:
			return Result{}, problem.In("", "%s moved during each of %d attempts to publish", remote, mostAttempts)
		}
		p.Notify("%s moved meanwhile; starting again", remote)
	}
}

func (p *Publisher) attempt(ctx context.Context, remote remoteBranch, head string) (Result, error) {
	tip, err := remote.fetchAfter(ctx, head)
	if err != nil {
		return Result{}, err
	}
	current, err := p.sameSources(ctx, head, tip)
	if err != nil {
		return Result{}, err
	}
	result := Result{Branch: remote.name, Source: head, Superseded: !current}
	if result.Superseded {
		if result.Source, err = p.publishedSource(ctx, tip); err != nil || result.Source != "" {
			return result, err
		}
		// Stepping aside would leave the output stale if the newer commit's own run never comes.
		p.Notify("%s has newer sources than HEAD; rendering those, at %s", remote, Short(tip))
		result.Source = tip
	}
	if result.Commit, err = p.commitRender(ctx, tip, result); err != nil {
		return Result{}, err
	}
	// Even with nothing to push, the answer holds only for a branch that has stood still.
	if now, err := remote.tip(ctx); err != nil {
		return Result{}, err
	} else if now != tip {
		return Result{}, errMoved
	}
	if result.Commit == "" {
		return result, nil
	}
	return result, remote.push(ctx, tip, result.Commit)
}

func (p *Publisher) commitRender(ctx context.Context, tip string, result Result) (string, error) {
	// The render must not depend on this machine's taste in line ends.
	asCommitted := p.Repo.With("GIT_CONFIG_PARAMETERS='core.autocrlf=false' 'core.eol=lf'")
	snapshot, err := asCommitted.Extract(ctx, git.Revision{Name: Short(tip), Commit: tip})
	if err != nil {
		return "", err
	}
	defer snapshot.Close()
	if out := filepath.Join(snapshot.Dir, p.Out); files.RealPath(out) != out {
		return "", problem.In("", "%s has a symbolic link on the way to %s/", snapshot.Name, p.Out).WithHint("Name the real directory with -m.")
	}
	manifests, err := p.Render(ctx, snapshot, result.Superseded)
	if err != nil {
		return "", err
	}
	return p.commit(ctx, snapshot, result.Source, manifests)
}

// Short abbreviates a commit's name for a message.
func Short(commit string) string { return commit[:min(len(commit), 12)] }
