package report

import (
	"slices"
	"strconv"

	"fleetgen/internal/inspect/images"
)

// ImagesJSON is the documented form of the inventory of `images`.
type ImagesJSON struct {
	Version int              `json:"version"`
	Leaves  []imagesLeafJSON `json:"leaves"`
}

type imagesLeafJSON struct {
	App            string         `json:"app"`
	Env            string         `json:"env"`
	Cluster        string         `json:"cluster"`
	UnopenedCharts bool           `json:"unopenedCharts"`
	Uses           []imageUseJSON `json:"uses"`
	Lacks          []string       `json:"lacks,omitempty"`
}

type imageUseJSON struct {
	Type      string `json:"type"`
	Name      string `json:"name"`
	Version   string `json:"version"`
	Odd       bool   `json:"odd"`
	Object    string `json:"object,omitempty"`
	Container string `json:"container,omitempty"`
	Field     string `json:"field,omitempty"`
	Release   string `json:"release,omitempty"`
}

// NewImagesJSON returns an inventory for programs: every selected leaf, exact and uncut.
func NewImagesJSON(inventory images.Inventory) ImagesJSON {
	result := ImagesJSON{Version: 1, Leaves: []imagesLeafJSON{}}
	for _, app := range inventory.Apps {
		for i, id := range app.Leaves {
			leaf := imagesLeafJSON{App: id.App, Env: id.Env, Cluster: id.Cluster, Uses: []imageUseJSON{}}
			leaf.UnopenedCharts = slices.Contains(inventory.Unopened, id)
			for _, row := range app.Rows {
				odd := row.Cells[i].Odd
				if odd && len(row.Uses[id]) == 0 {
					leaf.Lacks = append(leaf.Lacks, row.Name)
				}
				for _, use := range row.Uses[id] {
					leaf.Uses = append(leaf.Uses, newImageUseJSON(use, odd))
				}
			}
			result.Leaves = append(result.Leaves, leaf)
		}
	}
	return result
}

func newImageUseJSON(use images.Use, odd bool) imageUseJSON {
	result := imageUseJSON{
		Type: use.Kind, Name: use.Name, Version: use.Version, Odd: odd,
		Container: use.Container, Field: use.Field, Release: use.Release,
	}
	if use.Object.Kind != "" {
		result.Object = use.Object.String()
	}
	return result
}

// ImagesCSV formats an inventory as one row for each use, and one for each leaf that has none.
func ImagesCSV(inventory images.Inventory) (string, error) {
	rows := [][]string{{"app", "env", "cluster", "type", "name", "version", "odd", "object", "container", "release"}}
	for _, leaf := range NewImagesJSON(inventory).Leaves {
		uses := leaf.Uses
		for _, name := range leaf.Lacks {
			uses = append(uses, imageUseJSON{Type: "lacks", Name: name, Odd: true})
		}
		if len(uses) == 0 {
			uses = []imageUseJSON{{Type: "none"}}
		}
		for _, use := range uses {
			rows = append(rows, []string{leaf.App, leaf.Env, leaf.Cluster, use.Type, use.Name, use.Version,
				strconv.FormatBool(use.Odd), use.Object, use.Container, use.Release})
		}
	}
	return csvOf(rows)
}
