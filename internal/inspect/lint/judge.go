package lint

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"

	"fleetgen/internal/base/parallel"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/inspect/sealing"
	"fleetgen/internal/kube/manifest"
)

// State is what a fleet puts into its clusters at one time.
type State struct {
	Fleet  *fleet.Fleet // whose sources hold the directives, the policies and the imported types
	Leaves []render.Leaf
	Charts []fleet.Installation // of some of the leaves, with --helm
}

// objectIDs lists those of all objects, the charts' too.
func (s State) objectIDs() (ids []manifest.ID) {
	for i := range s.Leaves {
		for _, file := range s.Leaves[i].Files {
			ids = append(ids, file.Objects...)
		}
	}
	for _, installation := range s.Charts {
		for _, release := range installation.Releases {
			for _, o := range release.Objects {
				ids = append(ids, o.ID)
			}
		}
	}
	return ids
}

// judge gathers each cluster's input from the fleet, and has the rules on objects applied to it.
type judge struct {
	state        State
	directives   *directives
	policyFiles  *policyFiles
	certificates sealing.Certificates
	templates    parallel.Memo[string, string] // by module
	imports      parallel.Memo[importedKind, *importedCRD]
	compiled     compiled
	digester     digester
	judging      sync.Mutex
}

// request says what to judge.
type request struct {
	leaves     map[tree.ID]bool
	chartsOnly bool
	off        map[problem.Rule]bool
}

// judged is an object's flaws. Each has its rule and its severity.
// An object that no chart renders lacks its application here.
type judged struct {
	object *object
	flaws  []flaw
}

func newJudge(ctx context.Context, state State, directives *directives) (j *judge, err error) {
	j = &judge{state: state, directives: directives}
	j.certificates.Fleet = state.Fleet
	j.policyFiles, err = readPolicyFiles(ctx, state, &j.compiled.policies)
	return j, err
}

// flawed returns the objects that have flaws, in the order of the state's leaves and then of its charts.
func (j *judge) flawed(ctx context.Context, asked request) ([]judged, error) {
	store := j.state.Fleet.OpenCache()
	defer store.Close()
	byLeaf, byChart := make([][]judged, len(j.state.Leaves)), make([][]judged, len(j.state.Charts))
	clusters := j.state.clusters(asked.leaves)
	err := parallel.Each(ctx, len(clusters), runtime.GOMAXPROCS(0), func(i int) error {
		verdicts, err := j.verdictsOn(ctx, j.inputOf(clusters[i], asked), store)
		if err != nil {
			return err
		}
		return j.state.attach(verdicts, clusters[i], byLeaf, byChart)
	})
	results := slices.Concat(slices.Concat(byLeaf, byChart)...)
	excuseIgnoredSecrets(ctx, j.state.Fleet, results)
	return results, cmp.Or(err, ctx.Err())
}

// attach gives a cluster's verdicts their objects, and adds each to the results of its leaf or its chart.
// Clusters share neither, so they can do this at once.
func (s State) attach(verdicts []verdict, cluster *members, byLeaf, byChart [][]judged) (err error) {
	var objects []*object // of the last verdict's file or chart
	for i, v := range verdicts {
		results, indexes := byLeaf, cluster.leaves
		if v.At.InChart {
			results, indexes = byChart, cluster.charts
		}
		index := indexes[v.At.Source]
		if i == 0 || !v.At.isBeside(verdicts[i-1].At) {
			if objects, err = s.objectsAround(v.At, index); err != nil {
				return err
			}
		}
		result := judged{object: objects[v.At.Object]}
		for _, stored := range v.Flaws {
			result.flaws = append(result.flaws, stored.flaw())
		}
		results[index] = append(results[index], result)
	}
	return nil
}

// isBeside reports whether two positions are in one file, or in one chart.
func (p position) isBeside(other position) bool {
	p.Object = other.Object
	return p == other
}

// objectsAround reads a position's file or chart again, with the modules that lead to the sources.
func (s State) objectsAround(at position, index int) ([]*object, error) {
	if at.InChart {
		return new(chartOf(&s.Charts[index])).objects(), nil
	}
	return objectsIn(&s.Leaves[index], &s.Leaves[index].Files[at.File])
}
