package appset

import (
	"context"
	"fmt"

	"fleetgen/internal/appset/expand"
	"fleetgen/internal/appset/output"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/outdir"
	"fleetgen/internal/git/gaps"
	"fleetgen/internal/review"
)

// Written is what [Write] has done.
type Written struct {
	Subject string // "2 sets, 14 Applications"
	Plan    *outdir.Plan
}

// Write keeps one file for each Application in the output directory, and prunes those that are no longer generated.
func Write(ctx context.Context, r Request) (*Written, error) {
	out, err := fleet.Lock(ctx, r.Out.Dir, r.Observer)
	if err != nil {
		return nil, err
	}
	defer out.Close()
	expansion, plan, err := r.plan(ctx, out)
	if err == nil {
		err = plan.Refusals.Err()
	}
	if err != nil {
		return nil, problem.WithOutcome(err, problem.Folder(r.Out.Dir)+" is unchanged")
	}
	fates, err := output.Fates(plan.Plan)
	if err != nil {
		return nil, err
	}
	if err := fleet.Apply(ctx, out, r.Out.Dir, plan.Plan, r.Observer); err != nil {
		return nil, err
	}
	for _, removal := range fates {
		owners := problem.Some(removal.Owners, problem.MaxListed)
		r.Observer.Note("once applied, the removal of %s: %s", owners, removal.Fate)
	}
	return &Written{Subject: subjectOf(expansion), Plan: plan.Plan}, nil
}

// Check judges the output directory by what [Write] would do. It writes nothing.
func Check(ctx context.Context, r Request) (review.Verdict, error) {
	out, err := outdir.Open(r.Out.Dir)
	if err != nil {
		return review.Verdict{}, err
	}
	defer out.Close()
	expansion, plan, err := r.plan(ctx, out)
	if err != nil {
		return review.Verdict{}, problem.WithOutcome(err, "nothing was checked")
	}
	r.Observer.Warn(plan.Refusals)
	fates, err := output.Fates(plan.Plan)
	if err != nil {
		return review.Verdict{}, err
	}
	fateOf := map[string]string{}
	for _, removal := range fates {
		for _, path := range removal.Owners {
			fateOf[path] = "; once removed: " + removal.Fate
		}
	}
	verdict := review.Verdict{Dir: r.Out.Dir, Subject: subjectOf(expansion)}
	verdict.OfPlan(plan.Plan, "fleetgen appset ... -m "+problem.Folder(r.Out.Dir))
	for i, finding := range verdict.Files {
		verdict.Files[i].Message += fateOf[finding.File]
	}
	return verdict, nil
}

func (r Request) plan(ctx context.Context, out *outdir.Dir) (expand.Expansion, *output.Plan, error) {
	expansion, err := r.expandGiven(ctx)
	if err != nil {
		return expansion, nil, err
	}
	if err := gaps.RefuseBelow(r.Out.Dir); err != nil {
		return expansion, nil, err
	}
	plan, err := output.NewPlan(out, expansion, r.Out)
	if err != nil {
		return expansion, nil, err
	}
	r.Observer.Warn(plan.Warnings)
	return expansion, plan, nil
}

func subjectOf(expansion expand.Expansion) string {
	return fmt.Sprintf("%s, %s", problem.Count(len(expansion.Sets), "set", "sets"),
		problem.Count(len(expansion.Applications), "Application", "Applications"))
}
