package cli

import (
	"context"
	"fmt"
	"time"

	"fleetgen/internal/appset"
	"fleetgen/internal/appset/output"
	"fleetgen/internal/fleet/outdir"
	"fleetgen/internal/report"
)

func (c *appsetCommand) write(ctx context.Context, paths []string) error {
	start := time.Now()
	out, err := c.console.lock(ctx, c.out.Dir)
	if err != nil {
		return err
	}
	defer out.Close()
	expansion, plan, err := c.plan(ctx, paths, out)
	if err == nil {
		err = plan.Refusals.Err()
	}
	if err != nil {
		return closing(err, folderName(c.out.Dir)+" is unchanged")
	}
	fates, err := output.Fates(plan.Plan)
	if err != nil {
		return err
	}
	if err := c.console.apply(ctx, out, c.out.Dir, plan.Plan); err != nil {
		return err
	}
	for _, removal := range fates {
		c.console.note("once applied, the removal of %s: %s", report.Some(removal.Owners, mostListedFiles), removal.Fate)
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
		return closing(err, "nothing was checked")
	}
	c.console.warn(plan.Refusals)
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
	verdict := report.Verdict{Dir: c.out.Dir, Subject: subjectOf(expansion)}
	verdict.OfPlan(plan.Plan, "fleetgen appset ... -m "+folderName(c.out.Dir))
	for i, finding := range verdict.Findings {
		verdict.Findings[i].Message += fateOf[finding.Path]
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
		c.console.warn(append(notesAsWarnings(plan.Notes), plan.Warnings...))
	}
	return expansion, plan, err
}

func subjectOf(expansion appset.Expansion) string {
	return fmt.Sprintf("%s, %s", report.Count(len(expansion.Sets), "set", "sets"),
		report.Count(len(expansion.Applications), "Application", "Applications"))
}
