package images

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/inspect/get/grid"
)

func appsOf(leaves []render.Leaf, uses map[tree.ID][]Use) (apps []App) {
	for _, leaf := range leaves {
		if len(apps) == 0 || apps[len(apps)-1].Name != leaf.App {
			apps = append(apps, App{Name: leaf.App})
		}
		app := &apps[len(apps)-1]
		app.Leaves = append(app.Leaves, leaf.ID)
	}
	for i, app := range apps {
		apps[i].Rows = rowsOf(app, uses)
	}
	return apps
}

// rowsOf gives one row to the names that follow their leaf, such as those of a mirror in each cluster.
func rowsOf(app App, byLeaf map[tree.ID][]Use) (rows []Row) {
	var uses []Use
	var names []grid.Use
	for _, leaf := range app.Leaves {
		for _, use := range byLeaf[leaf] {
			uses = append(uses, use)
			names = append(names, grid.Use{Scope: use.Kind, Name: use.Name, Leaf: leaf})
		}
	}
	bySubject := map[grid.Subject]map[tree.ID][]Use{}
	for i, name := range grid.GeneralNames(names) {
		subject := grid.Subject{App: app.Name, Kind: uses[i].Kind, Name: name}
		if bySubject[subject] == nil {
			bySubject[subject] = map[tree.ID][]Use{}
		}
		leaf := names[i].Leaf
		bySubject[subject][leaf] = append(bySubject[subject][leaf], uses[i])
	}
	for _, subject := range slices.SortedFunc(maps.Keys(bySubject), compareSubjects) {
		row := Row{Table: grid.Table{Subject: subject}, Uses: bySubject[subject]}
		row.Cells = row.cellsOf(app.Leaves)
		row.MarkOdd()
		rows = append(rows, row)
	}
	return rows
}

// compareSubjects puts images before charts, and goes by the part of a name that a table shows.
func compareSubjects(a, b grid.Subject) int {
	return cmp.Or(
		cmp.Compare(b.Kind, a.Kind), cmp.Compare(path.Base(a.Name), path.Base(b.Name)), cmp.Compare(a.Name, b.Name),
	)
}

func (r Row) cellsOf(leaves []tree.ID) []grid.Cell {
	var distinct [][]string
	cells := make([]grid.Cell, len(leaves))
	for i, leaf := range leaves {
		cells[i] = grid.Cell{Leaf: leaf, State: grid.Absent}
		versions := r.Versions(leaf)
		if len(versions) == 0 {
			continue
		}
		at := slices.IndexFunc(distinct, func(other []string) bool { return slices.Equal(other, versions) })
		if at < 0 {
			at = len(distinct)
			distinct = append(distinct, versions)
		}
		cells[i].State = grid.Present
		cells[i].Variant = 1 + at
	}
	return cells
}

// Versions lists the distinct versions that a leaf has, sorted as text.
func (r Row) Versions(leaf tree.ID) (versions []string) {
	for _, use := range r.Uses[leaf] {
		versions = append(versions, use.Version)
	}
	slices.Sort(versions)
	return slices.Compact(versions)
}

// Envs lists the envs that any app has, sorted.
func (i Inventory) Envs() (envs []string) {
	for _, app := range i.Apps {
		for _, leaf := range app.Leaves {
			envs = append(envs, leaf.Env)
		}
	}
	slices.Sort(envs)
	return slices.Compact(envs)
}
