package report

import (
	"fmt"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/deploy/bootstrap"
)

// BootstrapPlan lists the steps under their headings, leaving out the objects that are unchanged.
func BootstrapPlan(plan *bootstrap.Plan) string {
	var text strings.Builder
	text.WriteString(Linef("Cluster %s: context %s, %s", plan.Cluster.Name, plan.Client.Context, plan.Client.Server))
	previous := ""
	for _, step := range plan.Steps {
		if step.Action == bootstrap.Unchanged {
			continue
		}
		if heading := stepHeading(plan, step); heading != previous {
			fmt.Fprintln(&text, Plain(heading))
			previous = heading
		}
		notes := slices.DeleteFunc([]string{step.Leaf, step.Note}, func(note string) bool { return note == "" })
		text.WriteString(Linef("  %-6s %s (%s)", step.Action, step.Ref.ID(), strings.Join(notes, ": ")))
	}
	fmt.Fprintf(&text, "%d to create, %d to update, %d unchanged, %d left alone\n",
		plan.Count(bootstrap.Create), plan.Count(bootstrap.Update),
		plan.Count(bootstrap.Unchanged), plan.Count(bootstrap.Leave))
	return text.String()
}

func stepHeading(plan *bootstrap.Plan, step *bootstrap.Step) string {
	switch {
	case step.IsFoundation():
		return "Namespaces and CRDs"
	case step.Leaf != "":
		return fmt.Sprintf("Wave %d", step.Wave)
	case plan.Hub != nil:
		return fmt.Sprintf("Root Application, in context %s, %s", plan.Hub.Context, plan.Hub.Server)
	}
	return "Root Application"
}

// Bootstrapped is the last line of a bootstrap that has applied its plan.
func Bootstrapped(result *bootstrap.Result) string {
	return result.Cluster + ": " + problem.Count(result.Applied, "object", "objects") + " applied"
}
