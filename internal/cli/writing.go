package cli

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/outdir"
	"fleetgen/internal/report"
)

const mostListedFiles = 20

func folderName(dir string) string { return problem.Path(dir) + "/" }

func (c *console) lock(ctx context.Context, dir string) (*outdir.Dir, error) {
	return outdir.Lock(ctx, dir, func() { c.note("waiting for another run that is writing %s", folderName(dir)) })
}

func addAllowEmptyFlag(command *cobra.Command, allow *bool) {
	command.Flags().BoolVar(allow, "allow-empty", false, "let a leaf, or the whole fleet, go from having objects to having none")
}

// refuseEmptying stops the two mistakes that look like a wish to uninstall everything.
func refuseEmptying(plan *outdir.Plan, target *target) error {
	var problems problem.List
	if plan.Replaced {
		problems = append(problems, problem.In(target.fleet.Dir, "none of the leaves in %s is in this fleet", folderName(target.out)).
			WithHint("Their files would all be removed. Check the fleet's path and -m; if that is meant, pass --allow-empty."))
	}
	if len(plan.Emptied) > 0 {
		problems = append(problems, problem.Problem{
			Message: "a leaf that had objects now renders none",
			Hint:    "Its files would all be removed. To retire a leaf, delete its directory; to keep it empty, pass --allow-empty.",
			Leaves:  plan.Emptied,
		})
	}
	return problems.Err()
}

// apply carries out a plan, and tells of every content that is lost or that is not fleetgen's.
func (c *console) apply(ctx context.Context, out *outdir.Dir, dir string, plan *outdir.Plan) error {
	if err := out.Apply(ctx, plan); err != nil {
		return err
	}
	var edited, adopted, removed []string
	for _, change := range plan.Changes {
		switch {
		case change.Action == outdir.Unchanged:
		case change.Edited:
			edited = append(edited, change.Path)
		case change.Adopted:
			adopted = append(adopted, change.Path)
		}
		if change.Action == outdir.Remove {
			removed = append(removed, change.Path)
		}
	}
	c.warnOfFiles(dir, edited, "edits made by hand are gone")
	c.warnOfFiles(dir, adopted, "not written by fleetgen, but part of the render: replaced")
	c.warnOfFiles(dir, foreignPaths(plan), "not written by fleetgen: left in place; delete what is stale")
	for _, line := range fileLines(dir, removed) {
		c.note("removed %s", line)
	}
	return nil
}

func foreignPaths(plan *outdir.Plan) (paths []string) {
	for _, file := range plan.Foreign {
		paths = append(paths, file.Path)
	}
	return paths
}

// warnOfStrays names the foreign manifests that are no findings, because nothing would apply them.
func (c *console) warnOfStrays(dir string, plan *outdir.Plan) {
	var strays []string
	for _, file := range plan.Foreign {
		if !file.Applied {
			strays = append(strays, file.Path)
		}
	}
	c.warnOfFiles(dir, strays, "not written by fleetgen, and outside every leaf's folder")
}

func (c *console) warnOfFiles(dir string, paths []string, what string) {
	var warnings problem.List
	for _, line := range fileLines(dir, paths) {
		warnings = append(warnings, problem.Problem{Message: line + ": " + what})
	}
	c.warn(warnings)
}

// fileLines names the first few files of a directory, and counts the rest.
func fileLines(dir string, paths []string) (lines []string) {
	for _, path := range paths[:min(len(paths), mostListedFiles)] {
		lines = append(lines, problem.Path(filepath.Join(dir, path)))
	}
	if more := len(paths) - len(lines); more > 0 {
		lines = append(lines, fmt.Sprintf("%s in %s", report.Count(more, "more file", "more files"), folderName(dir)))
	}
	return lines
}
