package report

import (
	"fleetgen/internal/author/importcrd"
	"fleetgen/internal/base/problem"
)

// ImportedCRDs tells what became of each module, and what to add to the root modules.
func ImportedCRDs(imported *importcrd.Result) (t Transcript) {
	for _, change := range imported.Changes {
		t.result("%s %s", change.Action, problem.Path(change.Path))
	}
	for _, lines := range imported.ToAdd {
		path := problem.Path(lines.File)
		if lines.Extends != "" {
			t.result("\nIn %s, replace the `amends` clause on line %d with:", path, lines.HeaderLine)
			t.indented(lines.Extends)
		} else {
			t.result("\nIn %s, add below the `extends` clause on line %d:", path, lines.HeaderLine)
		}
		t.indented(lines.Imports...)
		t.result("and add at the end:")
		t.indented(lines.Collections...)
	}
	return t
}
