package report

import (
	"fmt"
	"path/filepath"

	"github.com/dustin/go-humanize"

	"fleetgen/internal/author/importyaml"
	"fleetgen/internal/base/problem"
)

const maxUntypedShown = 10

// ImportedYAML tells what an import wrote, and how its size compares with the source's.
func ImportedYAML(imported *importyaml.Result) (t Transcript) {
	source, plan := imported.Source, imported.Plan
	if plan.TemplatesHome != "" {
		t.result("created %s", problem.Folder(filepath.Join(plan.TemplatesHome, "templates")))
	}
	if plan.Root != "" {
		t.result("created %s", problem.Path(plan.Root))
	}
	for _, app := range plan.Apps {
		t.result("imported %s", problem.Folder(filepath.Join(plan.FleetDir, app)))
	}
	if len(plan.Untyped) > 0 {
		t.untyped(plan)
	}
	if plan.Applications > 0 {
		leaves := problem.Count(plan.Applications, "new leaf", "new leaves")
		t.note("The fleet also renders an Argo CD Application for %s.", leaves)
	}
	t.note("Render it with: fleetgen eval %s", problem.Path(plan.FleetDir))
	t.result("%s in %s, rendered back equal: %s in %s became %s in %s",
		countWithCommas(source.ObjectCount(), "object", "objects"), countWithCommas(len(source.Leaves), "leaf", "leaves"),
		countWithCommas(source.Lines, "line", "lines"), countWithCommas(source.Files, "file", "files"),
		countWithCommas(plan.Lines, "line", "lines"), countWithCommas(plan.Modules, "module", "modules"))
	return t
}

// ImportMismatch shows how the render of the new modules differs from their source.
func (s Style) ImportMismatch(mismatch *importyaml.Mismatch) string {
	return s.Diff(Comparison{Result: mismatch.Result, Against: "the source", Remedy: "import one leaf at a time"}) + "\n"
}

func (t *Transcript) untyped(plan *importyaml.Plan) {
	var lines []string
	seen := map[string]bool{}
	for _, object := range plan.Untyped {
		line := fmt.Sprintf("  %s/%s of %s: %s", object.ID.Kind, object.ID.Name, object.Leaf.App, object.Reason)
		if !seen[line] {
			seen[line] = true
			lines = append(lines, line)
		}
	}
	objects := countWithCommas(len(plan.Untyped), "object is", "objects are")
	t.note("%s in `resources`, where fields are not checked:", objects)
	for _, line := range lines[:min(len(lines), maxUntypedShown)] {
		t.note("%s", line)
	}
	if len(lines) > maxUntypedShown {
		t.note("  and %d more", len(lines)-maxUntypedShown)
	}
}

func countWithCommas(number int, one, many string) string {
	if number == 1 {
		return "1 " + one
	}
	return humanize.Comma(int64(number)) + " " + many
}
