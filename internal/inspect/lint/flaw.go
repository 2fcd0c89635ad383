package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fleetgen/internal/base/parallel"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/sources"
	"fleetgen/internal/inspect/lint/rulenames"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/violation"
)

// flaw is a finding that has yet to be traced from a field to the sources.
type flaw struct {
	field           fieldpath.Path // of keys and indexes; the object may lack it
	other           fieldpath.Path // the field that it conflicts with, if there is one
	message, remedy string
	rule            problem.Rule     // if it is not the name in the table of rules
	severity        problem.Severity // if it is not the rule's
	// unlessFromChart drops the flaw if the field's value is a rendered chart's own.
	unlessFromChart bool
	// unchecked makes it no finding: it names what could not be judged, and message says why.
	unchecked string

	// A [storedFlaw] lacks the following, so no [check] can set them.

	otherLeaves []string // that it affects, besides the object's own
	// onlyIfLiteral drops the flaw unless the sources spell out the field's value.
	onlyIfLiteral bool
}

// notChecked says that the rule could not judge an object. The objects of one subject and reason are counted together,
// so the subject is a kind or a policy, not the object. The reason is a phrase.
func notChecked(subject, reason string) flaw { return flaw{unchecked: subject, message: reason} }

// flawsOf words an object's violations.
func flawsOf(o *object, violations []violation.Violation) []flaw {
	flaws := make([]flaw, len(violations))
	for i, v := range violations {
		message := fmt.Sprintf("%s: %s", o, v.Message)
		if len(v.Field) > 0 {
			message = fmt.Sprintf("%s: %s: %s", o, o.spell(v.Field), v.Message)
		}
		flaws[i] = flaw{field: v.Field, other: v.Other, message: message, remedy: v.Remedy}
	}
	return flaws
}

// spell writes a path with the names of entries in place of their indexes, which differ from leaf to leaf.
func (o *object) spell(field fieldpath.Path) string {
	named := slices.Clone(field)
	value := manifest.Value(o.Fields)
	for i, step := range field {
		siblings := manifest.ListAt(value)
		value = childOf(value, step)
		if step.Kind == fieldpath.Index && step.Index < len(siblings) {
			named[i] = fieldpath.Entry(siblings, step.Index)
		}
	}
	return named.String()
}

// of fills in what a flaw leaves to its rule.
func (f flaw) of(rule problem.Rule) flaw {
	f.rule = cmp.Or(f.rule, rule)
	f.severity = cmp.Or(f.severity, rulenames.SeverityOf(f.rule))
	return f
}

// findingsOf traces flaws to the sources. It reports a cause once for each leaf, and without regard to directives.
func findingsOf(results []judged, index *sources.Index) []problem.Finding {
	byObject := make([][]problem.Finding, len(results))
	parallel.Do(len(results), func(i int) { byObject[i] = results[i].findings(index) })
	return slices.Concat(byObject...)
}

func (result judged) findings(index *sources.Index) (findings []problem.Finding) {
	o := result.object
	for _, flaw := range result.flaws {
		if flaw.unchecked != "" {
			continue
		}
		layers := index.Layers(o.file.Module)
		at, related := locateFlaw(o, flaw, layers)
		if flaw.onlyIfLiteral && !at.literal || flaw.unlessFromChart && o.isFromChart(flaw.field, layers) {
			continue
		}
		if o.release != nil {
			origin := fmt.Sprintf("It comes from release %s of %s.", o.release.name, o.release.chart)
			flaw.remedy = strings.TrimSpace(origin + " " + flaw.remedy)
		}
		varies := o.release == nil // all of a chart's findings have one line
		if o.origin != nil {
			// A comment cannot go in someone else's file, so one at the line that reads it silences its findings.
			entry := o.origin.entry(layers)
			inChart := at.file == entry.File && at.line == entry.Line
			if at.file == o.origin.File && !sources.IsModule(related.File) {
				related = entry
			}
			if (at.file == o.origin.File || inChart) && flaw.rule != rulenames.StaleSeal {
				flaw.remedy = strings.TrimSpace("It comes from upstream, which a layer can amend. " + flaw.remedy)
			}
			varies = !inChart
		}
		finding := rulenames.Finding(flaw.rule, at.file, at.line, flaw.message, flaw.remedy)
		finding.Severity = flaw.severity
		finding.Related = related
		finding.Leaves = slices.Concat(flaw.otherLeaves, []string{o.leaf.String()})
		finding.Varies = varies
		findings = append(findings, finding)
	}
	return findings
}
