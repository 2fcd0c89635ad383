package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"fleetgen/internal/fleet/outdir"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/git/repos"
	"fleetgen/internal/helm"
	"fleetgen/internal/report"
)

// helmFlags makes a command render the charts of its Applications too.
type helmFlags struct {
	renderer *renderer
	repos    *repoFlags
	enabled  bool
}

func addHelmFlags(command *cobra.Command, renderer *renderer, usage string) *helmFlags {
	flags := &helmFlags{renderer: renderer, repos: addRepoFlag(command)}
	command.Flags().BoolVar(&flags.enabled, "helm", false, usage)
	return flags
}

func (f *helmFlags) validate() error {
	if !f.enabled && len(f.repos.dirs.values) > 0 {
		return errors.New("--repo has no effect without --helm")
	}
	return nil
}

// withCharts gives work a renderer for the charts as they are at base, and one for them as they will be.
// Without a base, the two are the same.
func (f *helmFlags) withCharts(ctx context.Context, target *target, base revisionName, work func(before, after *helm.Renderer) error) error {
	set, err := f.repos.open(ctx, repos.Options{Checkout: target.fleet.Dir, Fetch: true, NoCache: f.renderer.noCache})
	if err != nil {
		return err
	}
	defer set.Close()
	store := f.renderer.openCache()
	defer store.Close()
	charts := helm.New(helm.Options{Repos: set, Jobs: int(f.renderer.jobs), Cache: store})
	if base == "" {
		return work(charts, charts)
	}
	repo, revision, err := resolveBase(ctx, target.fleet.Dir, string(base))
	if err != nil {
		return err
	}
	// A chart in this repository that follows the base branch changes with the merge.
	following := repo.Following(ctx, revision)
	return work(charts.Pinned(repos.Pin{Dir: repo.Dir, Revisions: following, Commit: revision.Commit}),
		charts.Pinned(repos.Pin{Dir: repo.Dir, Revisions: following, Commit: "HEAD"}))
}

// check adds the findings about a render's charts to a verdict.
func (f *helmFlags) check(ctx context.Context, target *target, base revisionName, rendered *render.Render, verdict *report.Verdict) error {
	return f.withCharts(ctx, target, base, func(_, charts *helm.Renderer) error {
		result, err := charts.Check(ctx, rendered)
		if err != nil {
			return err
		}
		f.renderer.console.warn(result.Warnings)
		verdict.Subject += ", " + report.Count(result.Releases, "Helm release", "Helm releases")
		for _, finding := range result.Findings {
			verdict.Causes = append(verdict.Causes, report.Cause{Fault: outdir.Fault(finding.Fault), Problem: finding.Problem})
		}
		return nil
	})
}

// addWorkloads adds what the charts render to both sides of a comparison.
func (f *helmFlags) addWorkloads(ctx context.Context, target *target, base revisionName, sides *sides) error {
	return f.withCharts(ctx, target, base, func(before, after *helm.Renderer) error {
		workloads, err := helm.Compare(ctx, sides.files, before, after)
		f.renderer.console.warn(workloads.Warnings)
		sides.files = append(sides.files, workloads.Files...)
		for _, cause := range workloads.Skipped {
			sides.notes = append(sides.notes, fmt.Sprintf("the workloads of %s are not compared, because in %s, %s",
				report.Some(cause.Leaves, 3), sides.against, cause.Message))
		}
		sides.incomplete = len(workloads.Skipped) > 0
		return err
	})
}
