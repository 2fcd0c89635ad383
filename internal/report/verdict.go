package report

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/outdir"
)

// Verdict is the outcome of checking an output directory.
type Verdict struct {
	Dir      string // absolute
	Subject  string // "27 leaves, 141 files"
	Findings []outdir.Finding
	Causes   []Cause

	clean    string
	remedies []string
}

// Cause is a finding that is about leaves, not about one file of the directory.
type Cause struct {
	Fault outdir.Fault
	problem.Problem
}

// Clean reports whether nothing was found.
func (v *Verdict) Clean() bool { return len(v.Findings)+len(v.Causes) == 0 }

const touchedFault outdir.Fault = "touched"

// OfPlan judges the directory against a render, which command would write.
func (v *Verdict) OfPlan(plan *outdir.Plan, command string) {
	v.Findings, v.clean = plan.Findings(), v.folder()+" is up to date"
	for _, finding := range v.Findings {
		remedy := "Run `" + command + "` to bring it up to date."
		switch finding.Fault {
		case outdir.EditedByHand:
			remedy = "Move edits that are meant into the sources: `" + command + "` overwrites them."
		case outdir.NotOwned:
			remedy = "Move foreign manifests into the sources, or delete them."
		}
		if !slices.Contains(v.remedies, remedy) {
			v.remedies = append(v.remedies, remedy)
		}
	}
}

// OfBranch judges a branch by the files of the directory that it has touched since base.
func (v *Verdict) OfBranch(touched []string, base string) {
	v.clean = "the fleet renders, and this branch leaves " + v.folder() + " alone"
	for _, path := range touched {
		v.Findings = append(v.Findings, outdir.Finding{Path: path, Fault: touchedFault, Message: "changed on this branch"})
	}
	if len(touched) == 0 {
		return
	}
	v.remedies = []string{fmt.Sprintf("Only CI writes %s. Undo this with `git restore --source=%s... --staged --worktree -- %s`, and delete new files.",
		v.folder(), strings.TrimSuffix(base, "..."), v.folder())}
}

func (v *Verdict) folder() string { return problem.Path(v.Dir) + "/" }

// Verdict names each file that is at fault, then sums up.
func (s Style) Verdict(v Verdict) string {
	if v.Clean() {
		return Plain(v.Subject+": "+v.clean) + "\n"
	}
	var text strings.Builder
	var faults []outdir.Fault
	counts, dir := map[outdir.Fault]int{}, problem.Path(v.Dir)
	for _, finding := range v.Findings {
		fmt.Fprintf(&text, "%s %s: %s\n", s.yellow(fmt.Sprintf("%-7s", finding.Fault)), Plain(filepath.Join(dir, finding.Path)), Plain(finding.Message))
		if counts[finding.Fault]++; counts[finding.Fault] == 1 {
			faults = append(faults, finding.Fault)
		}
	}
	for _, cause := range v.Causes {
		text.WriteString(s.problems(s.yellow(fmt.Sprintf("%-7s", cause.Fault))+" ", problem.List{cause.Problem}))
		if counts[cause.Fault]++; counts[cause.Fault] == 1 {
			faults = append(faults, cause.Fault)
		}
	}
	var tally []string
	for _, fault := range faults {
		tally = append(tally, fmt.Sprintf("%d %s", counts[fault], fault))
	}
	text.WriteString(s.bold(v.Subject+": "+strings.Join(tally, ", ")) + "\n")
	for _, remedy := range v.remedies {
		text.WriteString(Plain(remedy) + "\n")
	}
	return text.String()
}

// VerdictJSON is the documented form of a verdict.
type VerdictJSON struct {
	Version  int           `json:"version"`
	Clean    bool          `json:"clean"`
	Findings []findingJSON `json:"findings"`
}

type findingJSON struct {
	File    string       `json:"file,omitempty"`
	Leaf    string       `json:"leaf,omitempty"`
	Fault   outdir.Fault `json:"fault"`
	Message string       `json:"message"`
	Hint    string       `json:"hint,omitempty"`
	Leaves  []string     `json:"leaves,omitempty"`
}

// JSON returns the verdict for programs.
func (v *Verdict) JSON() VerdictJSON {
	findings := make([]findingJSON, len(v.Findings))
	for i, finding := range v.Findings {
		findings[i] = findingJSON{File: finding.Path, Leaf: finding.Owner, Fault: finding.Fault, Message: finding.Message}
	}
	for _, cause := range v.Causes {
		findings = append(findings, findingJSON{Fault: cause.Fault, Message: cause.Headline(), Hint: cause.Hint, Leaves: cause.Leaves})
	}
	return VerdictJSON{Version: 1, Clean: len(findings) == 0, Findings: findings}
}
