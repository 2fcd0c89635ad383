package lint

import (
	"fmt"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/inspect/lint/rulenames"
	"fleetgen/internal/inspect/sealing"
	"fleetgen/internal/kube/sealed"
)

func staleSeal(o *object, c *cluster) []flaw {
	if !sealed.Is(o.ID) {
		return nil
	}
	field := below(nil, "metadata", "annotations", sealed.Annotation)
	secret, err := sealed.Read(o.Object)
	if err != nil {
		return []flaw{{field: field, message: fmt.Sprintf("%s cannot be read: %v", o, err), remedy: "Restore it from git."}}
	}
	misfit := sealing.Misfit(secret, o.leaf, c.input.certificates[o.leaf.ID])
	if misfit == "" {
		return nil
	}
	return []flaw{{
		field:   field,
		message: fmt.Sprintf("%s is of no use here: %s", o, misfit),
		remedy:  "Run `fleetgen secret reseal`, or give its values again with `fleetgen secret set`.",
	}}
}

// missingSealedKeys is no rule on objects, since a leaf may lack the whole secret.
func missingSealedKeys(state State) (findings []problem.Finding) {
	// stale-seal reports a secret that cannot be read.
	entries, _ := sealing.Entries(state.Leaves, &sealing.Certificates{Fleet: state.Fleet})
	for _, entry := range entries {
		leaf, _ := state.Fleet.Tree.Leaf(entry.Leaf)
		if len(entry.Lacks) == 0 || !state.Fleet.Selection.Matches(entry.Leaf) {
			continue
		}
		gap := problem.In(leaf.Modules[0], "SealedSecret/%s lacks %s, which another leaf of the env has or its type needs",
			entry.Name, strings.Join(entry.Lacks, ", ")).
			WithHint("Give it with `fleetgen secret set %s %s`. For a new leaf, run `fleetgen secret reseal`.",
				entry.Name, entry.Lacks[0])
		gap.Leaves = []string{entry.Leaf.String()}
		findings = append(findings, problem.Finding{
			Rule: rulenames.MissingSealedKey, Severity: rulenames.Warning, Problem: gap,
		})
	}
	return findings
}
