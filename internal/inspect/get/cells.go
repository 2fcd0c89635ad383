package get

import (
	"slices"

	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/inspect/get/grid"
	"fleetgen/internal/kube/manifest"
)

// The variants of the answers that are no values.
const (
	variantAbsent   = -1
	variantNoObject = -2
)

func cellsOf(row row, leaves []tree.ID, readings []reading) []grid.Cell {
	byLeaf := make(map[tree.ID]reading, len(readings))
	for _, r := range readings {
		byLeaf[r.Leaf.ID] = r
	}
	var distinct []manifest.Value
	cells := make([]grid.Cell, len(leaves))
	for i, leaf := range leaves {
		cell := grid.Cell{Leaf: leaf, State: grid.NoObject, Variant: variantNoObject}
		r, hasObject := byLeaf[leaf]
		if hasObject {
			cell.State = grid.Absent
			cell.Variant = variantAbsent
			cell.Object = r.ID
			cell.File = r.File.Path
			cell.Object.Namespace = r.Namespace()
		}
		field, hasField := row.inLeaf[leaf]
		cell.Field = field
		if !hasField {
			cell.Field = row.field
		}
		if v, present := r.values[field]; hasField && present {
			cell.State = grid.Present
			cell.Value = v.shown
			cell.Masked = v.masked
			isSame := func(other manifest.Value) bool { return manifest.Equal(other, v.actual) }
			cell.Variant = 1 + slices.IndexFunc(distinct, isSame)
			if cell.Variant == 0 {
				distinct = append(distinct, v.actual)
				cell.Variant = len(distinct)
			}
		}
		cells[i] = cell
	}
	grid.Table{Cells: cells}.MarkOdd()
	return cells
}
