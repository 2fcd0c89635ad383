package review

import (
	"fmt"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/outdir"
	"fleetgen/internal/inspect/lint"
)

// Verdict is the outcome of checking an output directory.
type Verdict struct {
	Dir      string            // absolute
	Subject  string            // "27 leaves, 141 files"
	Files    []problem.Finding // each about one file, whose path is relative to Dir
	Causes   []problem.Finding // about leaves
	IfClean  string            // what it means that nothing was found
	Remedies []string
	// Lint is what lint says of the charts' objects besides errors, which are causes. It leaves the verdict clean.
	Lint lint.Result
}

// Clean reports whether nothing was found.
func (v *Verdict) Clean() bool { return len(v.Files)+len(v.Causes) == 0 }

const touchedOnBranch problem.Rule = "touched"

// OfPlan judges the directory against a render, which command would write.
func (v *Verdict) OfPlan(plan *outdir.Plan, command string) {
	v.Files = plan.Findings()
	v.IfClean = problem.Folder(v.Dir) + " is up to date"
	for _, finding := range v.Files {
		remedy := "Run `" + command + "` to bring it up to date."
		switch finding.Rule {
		case outdir.EditedByHand:
			remedy = "Move edits that are meant into the sources: `" + command + "` overwrites them."
		case outdir.NotOwned:
			remedy = "Move foreign manifests into the sources, or delete them."
		}
		if !slices.Contains(v.Remedies, remedy) {
			v.Remedies = append(v.Remedies, remedy)
		}
	}
}

// ofBranch judges a branch by the files of the directory that it has touched since base.
func (v *Verdict) ofBranch(touched []string, base string) {
	folder := problem.Folder(v.Dir)
	v.IfClean = "the fleet renders, and this branch leaves " + folder + " alone"
	for _, path := range touched {
		changed := problem.In(path, "changed on this branch")
		v.Files = append(v.Files, problem.Finding{Rule: touchedOnBranch, Problem: changed})
	}
	if len(touched) > 0 {
		restore := "git restore --source=" + strings.TrimSuffix(base, "...") + "... --staged --worktree -- " + folder
		v.Remedies = []string{fmt.Sprintf("Only CI writes %s. Undo this with `%s`, and delete new files.", folder, restore)}
	}
}
