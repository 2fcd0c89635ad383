// Package expand runs the generators of ApplicationSets, and gives the Applications that Argo CD's
// controller would create.
package expand

import (
	"fleetgen/internal/base/problem"
	"fleetgen/internal/git/repos"
	"fleetgen/internal/kube/manifest"
)

// DefaultMaxApplications is far above what one Argo CD can run.
const DefaultMaxApplications = 100_000

// Set is one ApplicationSet as it was read.
type Set struct {
	File   string
	Line   int
	Fields map[string]manifest.Value
}

// Cluster is what a cluster Secret says, without its credentials.
type Cluster struct {
	Name, Server, Project string
	Labels, Annotations   map[string]string
}

// Options is what generators look at, and the controller's settings.
type Options struct {
	Clusters             []Cluster
	HasRegistry          bool // Clusters was given, even if it is empty
	Repos                *repos.Set
	NewGlobbing          bool // the controller's --enable-new-git-file-globbing
	HiddenDirectories    bool // the repo server's --include-hidden-directories
	AllowUnknownClusters bool // Clusters is partial, so a destination that it cannot resolve only warns
	MaxApplications      int  // for a set and for each generator in it; 0 means DefaultMaxApplications
}

// Application is one generated manifest.
type Application struct {
	Name, Namespace   string
	Set, SetNamespace string
	Fields            map[string]manifest.Value
}

// SetInfo says what a set's applicationsSync policy allows.
type SetInfo struct {
	Name, Namespace, File      string
	AllowsUpdate, AllowsDelete bool
	LacksRegistry              bool // a clusters generator ran without one, so Applications may be missing
}

// Expansion is what some sets generate.
type Expansion struct {
	Applications []Application // sorted by name, then namespace
	Sets         []SetInfo     // in the order given, with those that generate nothing
	Warnings     problem.List
}
