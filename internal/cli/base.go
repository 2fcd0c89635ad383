package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/git"
	"fleetgen/internal/report"
)

// revisionName is the value of --base.
type revisionName string

func (n *revisionName) Type() string   { return "REF" }
func (n *revisionName) String() string { return string(*n) }

func (n *revisionName) Set(text string) error {
	if text == "" { // an unset shell variable must not switch to another kind of check
		return errors.New("the revision is empty")
	}
	*n = revisionName(text)
	return nil
}

func addBaseFlag(command *cobra.Command, usage string) *revisionName {
	name := new(revisionName)
	command.Flags().Var(name, "base", usage)
	return name
}

func resolveBase(ctx context.Context, dir, name string) (*git.Repo, git.Revision, error) {
	repo, err := git.Open(ctx, dir)
	if err != nil {
		return nil, git.Revision{}, err
	}
	base, err := repo.Resolve(ctx, name)
	return repo, base, err
}

// warnIfBehind explains why a comparison shows changes that the branch did not make.
func (c *console) warnIfBehind(ctx context.Context, repo *git.Repo, base git.Revision, out string) {
	if behind, err := repo.Behind(ctx, base, out); err == nil && behind > 0 {
		c.warn(problem.List{problem.In("", "%s has %s that HEAD lacks, whose changes show reversed", base.Name, report.Count(behind, "commit", "commits")).
			WithHint("To see this branch's changes alone, pass --base %s...", base.Name)})
	}
}

// renderRevision renders what target selects from a snapshot's own sources.
func (r *renderer) renderRevision(ctx context.Context, snapshot *git.Snapshot, current *target) (rendered *render.Render, hasFleet bool, err error) {
	earlier, err := targetIn(snapshot, current)
	switch {
	case err != nil:
	case earlier == nil:
		return &render.Render{}, false, nil
	case earlier.selection.Unsharded().All() && !current.selection.Unsharded().All(): // none of the selected leaves was there
		return &render.Render{}, true, nil
	default:
		rendered, err = r.renderQuietly(ctx, earlier) // its warnings are history
	}
	if err != nil && ctx.Err() == nil {
		return nil, false, withClosingLine{snapshot.Relocate(err),
			fmt.Sprintf("%s does not render; without --base, the comparison is with %s", snapshot.Name, folderName(current.out))}
	}
	return rendered, true, err
}

// targetIn returns the counterpart of a target in a snapshot, or nil if it has no fleet there.
func targetIn(snapshot *git.Snapshot, current *target) (*target, error) {
	dir, _ := snapshot.Path(current.fleet.Dir)
	out, _ := snapshot.Path(tree.RealPath(current.out))
	if _, err := os.Lstat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	fleet, err := tree.Walk(dir, out)
	if errors.Is(err, tree.ErrNoRoot) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	earlier := &target{fleet: fleet, out: out, root: snapshot.Dir}
	earlier.selection.Shard = current.selection.Shard // divided as the fleet is now, so that both sides of a leaf meet
	// Named one by one, since a path or glob that is new would match nothing there, which is an error.
	for _, leaf := range fleet.Leaves {
		if !current.selection.Unsharded().All() && current.selection.Matches(leaf.ID) {
			earlier.selection.Prefixes = append(earlier.selection.Prefixes, leaf.String())
		}
	}
	return earlier, nil
}
