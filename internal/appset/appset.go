// Package appset turns the ApplicationSets in a user's files into Applications. [Print] prints them, [Write] and
// [Check] keep a directory of them, and [Diff] compares them with those of a git revision.
package appset

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/appset/expand"
	"fleetgen/internal/appset/output"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/git"
	"fleetgen/internal/git/repos"
	"fleetgen/internal/kube/input"
)

// Request says which sets to expand, and what their generators see.
type Request struct {
	Sets     []string // files, directories and [input.Stdin]; at least one
	Clusters []string // the same, for Argo CD's cluster Secrets
	Stdin    []byte
	// Namespace is Argo CD's, the only one in which cluster Secrets count. If it is empty, it is inferred.
	Namespace string
	// OpenFleet, if set, gives the fleet whose cluster table stands in for Clusters.
	OpenFleet func() (*fleet.Fleet, error)
	RepoDirs  map[string]string // local directories that stand for git repositories, by URL

	Expand   expand.Options // Clusters, HasRegistry and Repos are filled in
	Out      output.Options // its directory is never searched for sets
	Observer fleet.Observer
}

// Print writes the Applications as one YAML stream.
func Print(ctx context.Context, request Request, stream io.Writer) error {
	expansion, err := request.expandGiven(ctx)
	if err != nil {
		return err
	}
	return output.WriteStream(stream, expansion.Applications)
}

// sources is where an expansion's inputs are: as given, or in a snapshot of another revision.
type sources struct {
	sets, clusters []string
	fleet          *fleet.Fleet
	repos          repos.Options
	pin            repos.Pin
	snapshot       *git.Snapshot // nil for the inputs as given
}

func (r Request) sources(ctx context.Context) (given sources, err error) {
	given = sources{sets: r.Sets, clusters: r.Clusters, repos: repos.Options{Dirs: r.RepoDirs}}
	if checkout, err := firstCheckout(ctx, ".", r.Sets[0]); err == nil { // sets need not be in git
		given.repos.Checkout = checkout.Dir
	}
	if r.OpenFleet != nil {
		given.fleet, err = r.OpenFleet()
	}
	return given, err
}

// firstCheckout finds the work tree around the first of the paths that has one.
func firstCheckout(ctx context.Context, paths ...string) (repo *git.Repo, err error) {
	for _, path := range paths {
		if info, statErr := os.Stat(path); statErr != nil {
			path = "."
		} else if !info.IsDir() {
			path = filepath.Dir(path)
		}
		if repo, err = git.Open(ctx, path); err == nil {
			break
		}
	}
	return repo, err
}

// expandGiven expands the inputs as they are now, and tells the observer of the warnings.
func (r Request) expandGiven(ctx context.Context) (expand.Expansion, error) {
	given, err := r.sources(ctx)
	if err != nil {
		return expand.Expansion{}, err
	}
	expansion, err := r.expandFrom(ctx, given)
	r.Observer.Warn(expansion.Warnings)
	if err == nil && len(expansion.Sets) == 0 {
		err = noSets(r.Sets)
	}
	return expansion, err
}

// expandFrom returns the warnings even if it fails, since they may be the reason.
func (r Request) expandFrom(ctx context.Context, from sources) (expansion expand.Expansion, err error) {
	reader := &input.Reader{Stdin: r.Stdin, Except: []string{r.Out.Dir}}
	defer func() { expansion.Warnings = slices.Concat(reader.Warnings, expansion.Warnings) }()
	if err := r.refuseUnseen(from); err != nil {
		return expansion, err
	}
	sets, err := readSets(reader, from.sets)
	if err != nil || len(sets) == 0 {
		return expansion, err
	}
	options := r.Expand
	options.HasRegistry = from.fleet != nil || len(from.clusters) > 0
	if from.fleet != nil {
		err = from.fleet.Seeing(ctx, func(watched *fleet.Fleet) (err error) {
			options.Clusters, err = readFleetClusters(ctx, watched)
			return err
		})
	} else if options.HasRegistry {
		options.Clusters, err = readClusters(reader, from.clusters, r.Namespace, sets)
	}
	if err != nil {
		return expansion, err
	}
	repositories, err := repos.New(ctx, from.repos)
	if err != nil {
		return expansion, err
	}
	defer repositories.Close()
	options.Repos = repositories.Pinned(from.pin)
	return expand.Sets(ctx, sets, options)
}

func noSets(paths []string) error {
	return problem.In("", "there is no ApplicationSet in %s", strings.Join(paths, ", ")).
		WithHint("In a directory, the .yaml, .yml and .json files are read. Other kinds are passed over.")
}
