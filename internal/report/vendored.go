package report

import (
	"fleetgen/internal/author/vendoring"
	"fleetgen/internal/base/problem"
)

// Vendored tells what became of each copy of a chart.
func Vendored(result *vendoring.Result) (t Transcript) {
	changed := result.Helm != result.OldHelm
	for _, each := range result.Changes {
		t.result("%-9s %s", each.Action, each.Origin)
		changed = changed || each.Action != vendoring.Unchanged
		if each.Action == vendoring.Updated {
			t.note("%s has other content than when it was locked", each.Origin)
		}
	}
	if len(result.Changes) == 0 {
		t.result("no selected leaf has a chart with `render = true`")
	}
	if result.Helm != result.OldHelm && result.Helm != "" && result.OldHelm != "" {
		t.result("moved     from Helm %s to %s", result.OldHelm, result.Helm)
	}
	if result.Unseen > 0 {
		t.note("kept %s that the selection does not use; a run on the whole fleet removes unused ones",
			problem.Count(result.Unseen, "copy", "copies"))
	}
	switch {
	case result.DryRun:
		t.note("a dry run: nothing was written")
	case changed:
		t.note("next, run `fleetgen diff` or `fleetgen eval`, and commit %s", problem.Folder(result.Dir))
	}
	return t
}
