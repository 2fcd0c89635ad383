package bootstrap

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"fleetgen/internal/base/parallel"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/client"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/manifest"
)

const (
	parallelism    = 8
	maxFieldsShown = 4
)

// inspect decides each step's action from the live object and a dry run.
func (p *Plan) inspect(ctx context.Context) error {
	if err := p.forUndecided(ctx, (*Step).read); err != nil {
		return err
	}
	if err := p.findAdopted(ctx); err != nil {
		return err
	}
	if err := p.forUndecided(ctx, (*Step).decide); err != nil {
		return err
	}
	var failures problem.List
	for _, step := range p.Steps {
		if step.rejection != nil && !p.redefines(step) {
			failures = append(failures, about(step.Leaf, problem.In("", "%v", step.rejection)))
		}
		if step.Action == Create && phaseOf(step.object) != noHook {
			step.Note = "a hook; not waited for"
			if !p.installs(step.app) { // a finished hook may have deleted itself
				step.Action, step.Note = Leave, "a hook of a leaf that is installed"
			}
		}
		if _, fits := step.body(); step.Writes() && !fits {
			p.warn(step.Leaf, problem.In("", "%s is too large for Argo CD's client-side apply", step.Ref.ID()).
				WithHint("Add the sync option ServerSideApply=true, or Argo CD will fail to sync it."))
		}
	}
	return failures.Err()
}

// forUndecided works on the steps that have no action yet.
func (p *Plan) forUndecided(ctx context.Context, work func(*Step, context.Context) error) error {
	return parallel.Each(ctx, len(p.Steps), parallelism, func(i int) error {
		if p.Steps[i].Action != "" {
			return nil
		}
		return work(p.Steps[i], ctx)
	})
}

func (s *Step) read(ctx context.Context) (err error) {
	if !s.unserved {
		s.live, err = s.client.Get(ctx, s.Ref)
	}
	return err
}

func (p *Plan) findAdopted(ctx context.Context) error {
	argo := cmp.Or(p.Hub, p.Client)
	asked := map[*application]bool{}
	for _, step := range p.Steps {
		if name, tracked := step.trackedBy(); tracked && (name == "" || step.app.isNamed(name)) && !step.implied {
			step.app.adopted = true
		}
		if step.app.adopted || asked[step.app] || step.live == nil || !step.hidesTracking() {
			continue
		}
		asked[step.app] = true
		ref, err := argo.Locate(ctx, step.app.Object, "")
		if err == nil {
			var live client.Fields
			live, err = argo.Get(ctx, ref)
			step.app.adopted = live != nil
		}
		if err != nil && !errors.Is(err, client.ErrNoKind) {
			return err
		}
	}
	return nil
}

func (s *Step) decide(ctx context.Context) error {
	if why := s.whyLeave(); why != "" {
		s.Action, s.Note = Leave, why
		return nil
	}
	s.Action = Update
	if s.live == nil {
		s.Action = Create
	}
	if s.unserved {
		return nil
	}
	body, _ := s.body()
	result, err := s.client.Apply(ctx, s.Ref, body, applyOptions(true))
	byAdmission := client.Code(err) == http.StatusForbidden && !client.IsDenied(err)
	switch {
	case client.IsRejected(err):
		s.rejection = err
	case s.live == nil && (client.IsNotFound(err) || byAdmission):
		// Admission may miss something that an earlier step makes, such as the namespace or a ServiceAccount.
	case err != nil:
		return err
	case s.live == nil:
	case manifest.Equal(content(s.live), content(result)):
		s.Action = Unchanged
	default:
		s.Note = changedFields(s.live, result)
	}
	return nil
}

// redefines reports whether the run changes the CRD against which the step was checked.
func (p *Plan) redefines(step *Step) bool {
	return slices.ContainsFunc(p.Steps, func(crd *Step) bool {
		return crd.Writes() && argocd.IsCRD(crd.object.ID) && crd.Ref.Name == step.Ref.Plural+"."+step.Ref.Group
	})
}

func (p *Plan) installs(app *application) bool {
	return !app.adopted && slices.ContainsFunc(p.Steps, func(s *Step) bool {
		return s.app == app && s.Action == Create && phaseOf(s.object) == noHook
	})
}

// content leaves out what may move between a read and a dry run without bootstrap's doing.
func content(object client.Fields) client.Fields {
	object = withMetadata(object, func(metadata client.Fields) {
		for _, key := range []string{"managedFields", "resourceVersion", "generation"} {
			delete(metadata, key)
		}
	})
	delete(object, "status")
	return object
}

// changedFields names paths only, so that no secret value can show.
func changedFields(live, result client.Fields) string {
	before, after := withoutRecords(live), withoutRecords(result)
	difference, _ := diff.CompareObjects(&before, &after)
	var paths []string
	for _, field := range difference.Fields {
		paths = append(paths, field.Path.String())
	}
	if len(paths) > maxFieldsShown {
		paths = append(paths[:maxFieldsShown], "and more")
	}
	return cmp.Or(strings.Join(paths, ", "), "only the record of what was applied")
}

func withoutRecords(stored client.Fields) manifest.Object {
	stored = withAnnotation(content(stored), argocd.LastAppliedAnnotation, nil)
	object, _ := manifest.ObjectOf(withAnnotation(stored, argocd.BootstrapAnnotation, nil))
	return object
}
