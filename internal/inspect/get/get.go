// Package get collects one field across a fleet, and finds the leaves that differ from their env.
package get

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/objectref"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/inspect/get/grid"
	"fleetgen/internal/kube/fieldpath"
)

// Question is what to collect.
type Question struct {
	Objects     objectref.Ref
	Field       fieldpath.Path
	ShowSecrets bool
}

// Run renders the selection, and answers the question from it.
func Run(ctx context.Context, f *fleet.Fleet, question Question) ([]grid.Table, error) {
	rendered, err := f.Render(ctx)
	if err != nil {
		return nil, problem.WithOutcome(err, "nothing was looked up")
	}
	return Ask(ctx, rendered.Leaves, question)
}

// Ask returns the tables in the order of their subjects. It is an error if no leaf has the field.
func Ask(ctx context.Context, leaves []render.Leaf, question Question) ([]grid.Table, error) {
	matches, err := question.Objects.Find(leaves)
	if err != nil {
		return nil, err
	}
	readings, err := question.readAll(ctx, matches)
	if err != nil {
		return nil, err
	}
	// Under a glob, a kind that never has the field was not meant.
	type groupKind struct{ group, kind string }
	meant := map[groupKind]bool{}
	for _, r := range readings {
		if len(r.values) > 0 {
			meant[groupKind{r.ID.Group, r.ID.Kind}] = true
		}
	}
	if len(meant) == 0 {
		return nil, question.notFound(readings)
	}
	readings = slices.DeleteFunc(readings, func(r reading) bool { return !meant[groupKind{r.ID.Group, r.ID.Kind}] })

	leavesOf := map[string][]tree.ID{}
	for _, leaf := range leaves {
		leavesOf[leaf.App] = append(leavesOf[leaf.App], leaf.ID)
	}
	var tables []grid.Table
	bySubject := groupBySubject(readings)
	for _, subject := range slices.SortedFunc(maps.Keys(bySubject), compareSubjects) {
		for _, row := range rowsOf(bySubject[subject], question.Field) {
			cells := cellsOf(row, leavesOf[subject.App], bySubject[subject])
			tables = append(tables, grid.Table{Subject: subject, Field: row.field, Cells: cells})
		}
	}
	return tables, nil
}

func (q Question) notFound(readings []reading) error {
	var misses []fieldpath.Miss
	for _, r := range readings {
		misses = append(misses, r.misses...)
	}
	return fmt.Errorf("no leaf has %s in %s: %s", q.Field, q.Objects, fieldpath.Explain(misses))
}

// row is one field of a subject.
type row struct {
	field  string
	inLeaf map[tree.ID]string // the field as each leaf spells it
}

// rowsOf lists what the pattern stands for in any of the readings, in the order of first appearance.
func rowsOf(readings []reading, pattern fieldpath.Path) (rows []row) {
	var uses []grid.Use
	for _, r := range readings {
		for _, field := range r.fields {
			uses = append(uses, grid.Use{Name: field, Leaf: r.Leaf.ID})
		}
	}
	if len(uses) == 0 {
		return []row{{field: pattern.String()}}
	}
	index := map[string]int{}
	for i, field := range grid.GeneralNames(uses) {
		if _, seen := index[field]; !seen {
			index[field] = len(rows)
			rows = append(rows, row{field, map[tree.ID]string{}})
		}
		rows[index[field]].inLeaf[uses[i].Leaf] = uses[i].Name
	}
	return rows
}
