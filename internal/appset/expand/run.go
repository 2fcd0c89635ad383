package expand

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"fleetgen/internal/appset/application"
	"fleetgen/internal/appset/shape"
	"fleetgen/internal/appset/tmpl"
	"fleetgen/internal/base/parallel"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/git/repos"
	"fleetgen/internal/kube/manifest"
)

// sharedState is what the sets of one expansion share.
type sharedState struct {
	Options
	indexes parallel.Memo[*repos.Tree, *treeIndex]
}

// run is the expansion of one set. It belongs to one goroutine.
type run struct {
	*sharedState
	set        Set
	info       SetInfo
	engine     *tmpl.Engine
	goTemplate bool

	readsRegistry bool
	rowsMade      int
	bytesMade     atomic.Int64    // rows render in parallel
	gaveRows      map[string]bool // by generator
	respelt       map[string]bool // the real spellings of simplified ones
	warned        map[string]bool

	problems, warnings problem.List
}

func newRun(common *sharedState, set Set) *run {
	metadata := as[object](set.Fields["metadata"])
	return &run{
		sharedState: common, set: set,
		gaveRows: map[string]bool{}, respelt: map[string]bool{}, warned: map[string]bool{},
		info: SetInfo{
			Name: as[string](metadata["name"]), Namespace: as[string](metadata["namespace"]), File: set.File,
		},
	}
}

// expand returns nothing if there are problems.
func (r *run) expand(ctx context.Context) (apps []generated) {
	spec := r.readSpec()
	if len(r.problems) > 0 {
		return nil
	}
	for i, item := range as[[]manifest.Value](spec["generators"]) {
		for _, kind := range generatorsIn(as[object](item)) {
			more, err := r.applications(ctx, spec, entryAt("", i), kind, as[object](item), len(apps))
			if err != nil {
				r.fail(err)
			}
			apps = append(apps, more...)
		}
	}
	r.warnOfSpelling()
	if len(r.problems) == 0 {
		r.warnOfEmptyGenerators()
		r.checkApplications(spec, apps)
	}
	if len(r.problems) > 0 {
		return nil
	}
	return apps
}

var syncPolicies = []string{"sync", "create-only", "create-update", "create-delete"}

// readSpec checks the set, and prepares the engine for it.
func (r *run) readSpec() (spec object) {
	if r.info.Name == "" {
		r.fail(errors.New("metadata.name must be a string that is not empty"))
	}
	if namespace := manifest.At(r.set.Fields, "metadata", "namespace"); namespace != nil {
		r.conform("metadata.namespace", namespace, aString)
	}
	if shape.KindOf(r.set.Fields["spec"]) != shape.Map {
		r.fail(errors.New("it needs a `spec` with `generators` and `template`"))
		return nil
	}
	spec = r.respell(as[object](r.set.Fields["spec"]))
	r.conform("spec", spec, specShape)
	if len(r.problems) > 0 {
		return nil
	}
	var err error
	r.engine, err = tmpl.New(spec)
	if err != nil {
		r.fail(err)
		return nil
	}
	r.goTemplate = r.engine.Go()
	r.checkEntries("", spec["generators"], 0)
	if len(as[[]manifest.Value](spec["generators"])) == 0 {
		r.warn("`generators` is empty, so it generates nothing")
	}
	policy := cmp.Or(as[string](manifest.At(spec, "syncPolicy", "applicationsSync")), "sync")
	if !slices.Contains(syncPolicies, policy) {
		r.fail(fmt.Errorf("spec.syncPolicy.applicationsSync is %q; use one of %s", policy, join(syncPolicies)))
	}
	r.info.AllowsUpdate = policy == "sync" || policy == "create-update"
	r.info.AllowsDelete = policy == "sync" || policy == "create-delete"
	return spec
}

// applications runs a top-level generator, after others that have made some already.
func (r *run) applications(
	ctx context.Context, spec object, at, kind string, entry object, already int,
) ([]generated, error) {
	rows, err := r.generate(ctx, at, kind, as[object](entry[kind]), entry["selector"])
	if err != nil {
		return nil, err
	}
	at += "." + kind
	if err := r.checkCount(already + len(rows)); err != nil {
		return nil, locate(at, err)
	}
	template, err := application.NewTemplate(r.engine, spec, r.info.Namespace, manifest.At(entry, kind, "template"))
	if err != nil {
		return nil, locate(at, err)
	}
	for _, warning := range template.Warnings {
		r.warn("%s", warning)
	}
	return r.render(ctx, at, template, rows)
}

func (r *run) failf(format string, args ...any) { r.fail(fmt.Errorf(format, args...)) }

// fail records a problem. The lines after the first are its hint.
func (r *run) fail(err error) {
	message, hint, _ := strings.Cut(err.Error(), "\n")
	one := r.problem(message)
	one.Hint = strings.TrimSpace(strings.ReplaceAll(hint, "\n  ", "\n"))
	r.problems = append(r.problems, one)
}

func (r *run) warn(format string, args ...any) {
	if message := fmt.Sprintf(format, args...); !r.warned[message] {
		r.warned[message] = true
		r.warnings = append(r.warnings, r.problem(message))
	}
}

func (r *run) problem(message string) problem.Problem {
	subject := strings.TrimSpace("ApplicationSet " + r.info.Name)
	return problem.Problem{File: r.set.File, Line: r.set.Line, Message: subject + ": " + message}
}

func (r *run) location() string { return fmt.Sprintf("%s:%d", problem.Path(r.set.File), r.set.Line) }
