package cli

import (
	"context"
	"fmt"
	"time"

	"fleetgen/internal/appset"
	"fleetgen/internal/appset/output"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/outdir"
	"fleetgen/internal/review"
)

func (c *appsetCommand) write(ctx context.Context, paths []string) error {
	start := time.Now()
	out, err := fleet.Lock(ctx, c.out.Dir, c.console)
	if err != nil {
		return err
	}
	defer out.Close()
	expansion, plan, err := c.plan(ctx, paths, out)
	if err == nil {
		err = plan.Refusals.Err()
	}
	if err != nil {
		return problem.WithOutcome(err, problem.Folder(c.out.Dir)+" is unchanged")
	}
	fates, err := output.Fates(plan.Plan)
	if err != nil {
		return err
	}
	if err := fleet.Apply(ctx, out, c.out.Dir, plan.Plan, c.console); err != nil {
		return err
	}
	for _, removal := range fates {
		c.console.Note("once applied, the removal of %s: %s", problem.Some(removal.Owners, problem.MaxListed), removal.Fate)
	}
	c.console.result("%s: %s (%.1fs)", subjectOf(expansion), tally(plan.Plan), time.Since(start).Seconds())
	return nil
}

func (c *appsetCommand) verify(ctx context.Context, paths []string) error {
	out, err := outdir.Open(c.out.Dir)
	if err != nil {
		return err
	}
	defer out.Close()
	expansion, plan, err := c.plan(ctx, paths, out)
	if err != nil {
		return problem.WithOutcome(err, "nothing was checked")
	}
	c.console.Warn(plan.Refusals)
	fates, err := output.Fates(plan.Plan)
	if err != nil {
		return err
	}
	fateOf := map[string]string{}
	for _, removal := range fates {
		for _, path := range removal.Owners {
			fateOf[path] = "; once removed: " + removal.Fate
		}
	}
	verdict := review.Verdict{Dir: c.out.Dir, Subject: subjectOf(expansion)}
	verdict.OfPlan(plan.Plan, "fleetgen appset ... -m "+problem.Folder(c.out.Dir))
	for i, finding := range verdict.Files {
		verdict.Files[i].Message += fateOf[finding.File]
	}
	return c.console.verdict(verdict, c.format.value)
}

func (c *appsetCommand) plan(ctx context.Context, paths []string, out *outdir.Dir) (appset.Expansion, *output.Plan, error) {
	expansion, err := c.expandGiven(ctx, paths)
	if err != nil {
		return expansion, nil, err
	}
	plan, err := output.NewPlan(out, expansion, c.out)
	if err == nil {
		c.console.Warn(append(notesAsWarnings(plan.Notes), plan.Warnings...))
	}
	return expansion, plan, err
}

func subjectOf(expansion appset.Expansion) string {
	return fmt.Sprintf("%s, %s", problem.Count(len(expansion.Sets), "set", "sets"),
		problem.Count(len(expansion.Applications), "Application", "Applications"))
}
