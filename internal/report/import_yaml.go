package report

import (
	"fmt"
	"path/filepath"

	"github.com/dustin/go-humanize"

	"fleetgen/internal/author/importyaml"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/diff"
)

const maxImportNotes = 10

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
	if len(plan.YAMLFiles) > 0 {
		t.keptYAML(plan)
	}
	if len(plan.Reordered) > 0 {
		t.reordered(plan)
	}
	if plan.Applications > 0 {
		leaves := problem.Count(plan.Applications, "new leaf", "new leaves")
		t.note("The fleet also renders an Argo CD Application for %s.", leaves)
	}
	t.note("Render it with: fleetgen eval %s", problem.Path(plan.FleetDir))
	verdict := "rendered back equal"
	if plan.Additions != nil {
		verdict += " but for what the fleet adds"
	}
	t.result("%s in %s, %s: %s in %s became %s in %s",
		countWithCommas(source.ObjectCount(), "object", "objects"), countWithCommas(len(source.Leaves), "leaf", "leaves"),
		verdict, countWithCommas(source.Lines, "line", "lines"), countWithCommas(source.Files, "file", "files"),
		countWithCommas(plan.Lines, "line", "lines"), countWithCommas(plan.Modules, "module", "modules"))
	return t
}

// ImportDifferences shows how the render of the new modules differs from their source.
func (s Style) ImportDifferences(differences *diff.Result) string {
	return s.Diff(Comparison{Result: differences, Against: "the source", Remedy: "import one leaf at a time"}) + "\n"
}

func (t *Transcript) untyped(plan *importyaml.Plan) {
	var lines []string
	for _, object := range plan.Untyped {
		lines = append(lines, fmt.Sprintf("%s/%s of %s: %s", object.ID.Kind, object.ID.Name, object.Leaf.App, object.Reason))
	}
	objects := countWithCommas(len(plan.Untyped), "object is", "objects are")
	t.note("%s in `resources`, where fields are not checked:", objects)
	t.someNotes(lines)
}

func (t *Transcript) keptYAML(plan *importyaml.Plan) {
	var lines []string
	for _, path := range plan.YAMLFiles {
		lines = append(lines, problem.Path(path))
	}
	t.note("What is generated or encrypted stays YAML, in %s for `upstream`:", problem.Count(len(lines), "file", "files"))
	t.someNotes(lines)
}

func (t *Transcript) reordered(plan *importyaml.Plan) {
	var lines []string
	for _, list := range plan.Reordered {
		lines = append(lines, fmt.Sprintf("%s in %s/%s of %s", list.Field, list.Object.Kind, list.Object.Name, list.App))
	}
	t.note("Order made layers repeat these lists, since a layer can only append. " +
		"If it does not matter, put the common items first in the source:")
	t.someNotes(lines)
}

// someNotes lists the first few distinct lines.
func (t *Transcript) someNotes(lines []string) {
	seen := map[string]bool{}
	for _, line := range lines {
		if !seen[line] && len(seen) < maxImportNotes {
			t.note("  %s", line)
		}
		seen[line] = true
	}
	if len(seen) > maxImportNotes {
		t.note("  and %d more", len(seen)-maxImportNotes)
	}
}

func countWithCommas(number int, one, many string) string {
	if number == 1 {
		return "1 " + one
	}
	return humanize.Comma(int64(number)) + " " + many
}
