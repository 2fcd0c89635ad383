package outdir

import (
	"bytes"
	"slices"
	"strings"
)

// Fault is a way in which the directory is not what was rendered.
type Fault string

// The faults.
const (
	Missing      Fault = "missing"
	Stale        Fault = "stale"
	EditedByHand Fault = "edited"
	NotOwned     Fault = "foreign"
)

// Finding is one file that is not as it should be.
type Finding struct {
	Path    string
	Owner   string
	Fault   Fault
	Message string
}

// Findings says, file by file, why the directory is not exactly the render. It is sorted by path.
func (p *Plan) Findings() []Finding {
	var findings []Finding
	for _, change := range p.Changes {
		if change.Action != Unchanged {
			fault, message := change.fault()
			findings = append(findings, Finding{Path: change.Path, Owner: change.Owner, Fault: fault, Message: message})
		}
	}
	// Any of those makes the index stale too, which would only be noise.
	if len(findings) == 0 && p.IndexStale {
		findings = append(findings, Finding{Path: indexFolder, Fault: Stale, Message: "the index does not match the files"})
	}
	for _, file := range p.Foreign {
		if file.Applied {
			findings = append(findings, Finding{Path: file.Path, Fault: NotOwned, Message: "not fleetgen's, but it would be applied"})
		}
	}
	slices.SortFunc(findings, func(a, b Finding) int { return strings.Compare(a.Path, b.Path) })
	return findings
}

func (c Change) fault() (Fault, string) {
	switch {
	case c.Action == Create:
		return Missing, "rendered, but not there"
	case c.Edited && bytes.Equal(bytes.ReplaceAll(c.Old, []byte("\r\n"), []byte("\n")), c.New):
		return EditedByHand, "has CRLF line ends; if git converts them, give these files eol=lf in .gitattributes"
	case c.Edited:
		return EditedByHand, "edited by hand"
	case c.Action == Remove:
		return Stale, "no longer rendered"
	}
	return Stale, "differs from the render"
}
