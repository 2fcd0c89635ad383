package expand

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fleetgen/internal/appset/application"
	"fleetgen/internal/appset/shape"
	"fleetgen/internal/appset/tmpl"
	"fleetgen/internal/base/parallel"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/git/repos"
	"fleetgen/internal/kube/manifest"
)

// world is what the sets of one expansion share.
type world struct {
	Options
	indexes parallel.Memo[*repos.Tree, *treeIndex]
}

// run is the expansion of one set. It belongs to one goroutine.
type run struct {
	*world
	set        Set
	info       SetInfo
	engine     *tmpl.Engine
	goTemplate bool

	readsRegistry bool
	rowsMade      int
	bytesMade     int64
	gaveRows      map[string]bool // by generator
	respelt       map[string]bool // the real spellings of simplified ones
	warned        map[string]bool

	problems, warnings problem.List
}

func newRun(shared *world, set Set) *run {
	metadata := as[object](set.Fields["metadata"])
	return &run{
		world: shared, set: set, gaveRows: map[string]bool{}, respelt: map[string]bool{}, warned: map[string]bool{},
		info: SetInfo{Name: as[string](metadata["name"]), Namespace: as[string](metadata["namespace"]), File: set.File},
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
		r.review(spec, apps)
	}
	if len(r.problems) > 0 {
		return nil
	}
	return apps
}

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
	if r.engine, err = tmpl.New(spec); err != nil {
		r.fail(err)
		return nil
	}
	r.goTemplate = r.engine.Go()
	if r.checkEntries("", spec["generators"], 0); len(as[[]manifest.Value](spec["generators"])) == 0 {
		r.warn("`generators` is empty, so it generates nothing")
	}
	policies := []string{"sync", "create-only", "create-update", "create-delete"}
	policy := cmp.Or(as[string](manifest.At(spec, "syncPolicy", "applicationsSync")), "sync")
	if !slices.Contains(policies, policy) {
		r.fail(fmt.Errorf("spec.syncPolicy.applicationsSync is %q; use one of %s", policy, join(policies)))
	}
	r.info.AllowsUpdate = policy == "sync" || policy == "create-update"
	r.info.AllowsDelete = policy == "sync" || policy == "create-delete"
	return spec
}

// applications runs a top-level generator, after others that have made some already.
func (r *run) applications(ctx context.Context, spec object, at, kind string, entry object, already int) ([]generated, error) {
	rows, err := r.generate(ctx, at, kind, as[object](entry[kind]), entry["selector"])
	if err != nil {
		return nil, err
	}
	at += "." + kind
	if err := r.admit(already + len(rows)); err != nil {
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
	return problem.Problem{File: r.set.File, Line: r.set.Line, Message: strings.TrimSpace("ApplicationSet "+r.info.Name) + ": " + message}
}

func (r *run) location() string { return fmt.Sprintf("%s:%d", problem.Path(r.set.File), r.set.Line) }
