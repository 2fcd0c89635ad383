// Package bootstrap puts into a new cluster what Argo CD needs in order to run, in such a way that Argo CD can adopt it.
package bootstrap

import (
	"context"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/helm"
	"fleetgen/internal/kube/client"
	"fleetgen/internal/kube/manifest"
)

// Action is what a plan does to one object.
type Action string

// The actions.
const (
	Create    Action = "create"
	Update    Action = "update"
	Unchanged Action = "unchanged"
	Leave     Action = "leave"
)

// Options says what to bootstrap, and where.
type Options struct {
	Cluster
	Client *client.Client
	Hub    *client.Client // where Argo CD runs, if it was named
	NoRoot bool
	Charts *helm.Renderer
}

// Step is one object. Its exported fields hold none of the object's values.
type Step struct {
	Leaf   string // empty for the root Application
	Wave   int
	Ref    client.Ref
	Action Action
	Note   string

	object     manifest.Object
	app        *application
	client     *client.Client
	live       client.Fields
	createOnly string // why an existing object is not updated, if it is not
	unserved   bool   // its CRD comes in this run
	rejection  error  // by the dry run
	implied    bool   // a destination Namespace that no leaf renders
}

// Writes reports whether the step changes the cluster.
func (s *Step) Writes() bool { return s.Action == Create || s.Action == Update }

// Plan is the steps of a bootstrap, in order.
type Plan struct {
	Steps    []*Step
	Warnings problem.List

	options Options
	defined definitions
}

// Count returns how many steps have an action.
func (p *Plan) Count(action Action) (count int) {
	for _, step := range p.Steps {
		if step.Action == action {
			count++
		}
	}
	return count
}

// NewPlan finds out what there is to do, and has the server check as much of it as it can. It writes nothing.
// The plan is never nil, and holds the warnings either way.
func NewPlan(ctx context.Context, options Options) (*Plan, error) {
	plan := &Plan{options: options}
	for _, stage := range []func(context.Context) error{plan.gather, plan.locate, plan.addRoot, plan.inspect} {
		if err := stage(ctx); err != nil {
			return plan, err
		}
	}
	slices.SortStableFunc(plan.Steps, inOrder)
	return plan, nil
}

func (p *Plan) warn(leaf string, warning problem.Problem) {
	p.Warnings = append(p.Warnings, about(leaf, warning))
}

func about(leaf string, p problem.Problem) problem.Problem {
	if leaf != "" {
		p.Leaves = []string{leaf}
	}
	return p
}

func isBootstrap(leaf render.Leaf) bool { return leaf.Application.Bootstrap }
