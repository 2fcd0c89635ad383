package report

import (
	"fleetgen/internal/inspect/get/grid"
	"fleetgen/internal/kube/manifest"
)

// GetJSON is the documented form of the tables of `get`.
type GetJSON struct {
	Version int         `json:"version"`
	Tables  []tableJSON `json:"tables"`
}

type tableJSON struct {
	App   string     `json:"app"`
	Group string     `json:"group"`
	Kind  string     `json:"kind"`
	Name  string     `json:"name"`
	Field string     `json:"field"`
	Cells []cellJSON `json:"cells"`
}

type cellJSON struct {
	Env       string          `json:"env"`
	Cluster   string          `json:"cluster"`
	State     grid.State      `json:"state"`
	Namespace string          `json:"namespace,omitempty"`
	Name      string          `json:"name,omitempty"`
	File      string          `json:"file,omitempty"`
	Field     string          `json:"field"`
	Value     *manifest.Value `json:"value,omitempty"` // a pointer, so that null is not left out
	Variant   int             `json:"variant,omitempty"`
	Masked    bool            `json:"masked,omitempty"`
	Odd       bool            `json:"odd"`
}

// NewGetJSON returns tables for programs: exact and uncut.
func NewGetJSON(tables []grid.Table) GetJSON {
	result := GetJSON{Version: 1}
	for _, table := range tables {
		cells := make([]cellJSON, len(table.Cells))
		for i, cell := range table.Cells {
			cells[i] = cellJSON{
				Env: cell.Leaf.Env, Cluster: cell.Leaf.Cluster, State: cell.State,
				Namespace: cell.Object.Namespace, Name: cell.Object.Name, File: cell.File,
				Field: cell.Field, Masked: cell.Masked, Odd: cell.Odd,
			}
			if cell.State == grid.Present {
				cells[i].Value = &cell.Value
				cells[i].Variant = cell.Variant
			}
		}
		result.Tables = append(result.Tables, tableJSON{table.App, table.Group, table.Kind, table.Name, table.Field, cells})
	}
	return result
}
