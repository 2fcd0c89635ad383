// Package grid is the model of one field across a fleet, which get and images fill and report formats.
package grid

import (
	"slices"

	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/manifest"
)

// Table is one field of one object, in each selected leaf of one app.
type Table struct {
	Subject
	Field string // with the entry's name in place of [*], and {env} and {cluster} as in Name
	Cells []Cell // sorted by env, then cluster
}

// Subject is an object as it recurs in an app's leaves.
type Subject struct {
	App, Group, Kind string
	// Name has a namespace before it only if a leaf has the name twice.
	// {env} and {cluster} stand for the parts that follow the leaf.
	Name string
}

// State says how far a leaf has what was asked for.
type State string

// The states of a cell.
const (
	Present  State = "present" // the value may be null
	Absent   State = "absent"
	NoObject State = "no-object"
)

// Cell is one leaf's answer. It holds no secret, unless the question asked for them.
type Cell struct {
	Leaf   tree.ID
	State  State
	Object manifest.ID
	File   string // relative to the output directory
	Field  string // as this leaf spells it
	Value  manifest.Value
	Masked bool
	// Variant is equal for the cells of a table that have equal answers, hidden parts included.
	// Values count from 1, in the order of the cells.
	Variant int
	// Odd means that more than half of the env's leaves agree on another answer.
	Odd bool
}

// Envs divides the cells into one slice for each env.
func (t Table) Envs() (envs [][]Cell) {
	start := 0
	for i, cell := range t.Cells {
		if i+1 == len(t.Cells) || t.Cells[i+1].Leaf.Env != cell.Leaf.Env {
			envs = append(envs, t.Cells[start:i+1])
			start = i + 1
		}
	}
	return envs
}

// Clusters lists the clusters that any env has, sorted.
func (t Table) Clusters() []string {
	clusters := make([]string, len(t.Cells))
	for i, cell := range t.Cells {
		clusters[i] = cell.Leaf.Cluster
	}
	slices.Sort(clusters)
	return slices.Compact(clusters)
}

// MarkOdd sets Odd in the cells, by their variants.
func (t Table) MarkOdd() {
	for _, env := range t.Envs() {
		markOdd(env)
	}
}

// markOdd needs a majority: with a tie or a mere plurality, nothing says which answer is the usual one.
func markOdd(env []Cell) {
	counts := map[int]int{}
	for _, cell := range env {
		counts[cell.Variant]++
	}
	for variant, count := range counts {
		if 2*count > len(env) {
			for i := range env {
				env[i].Odd = env[i].Variant != variant
			}
		}
	}
}
