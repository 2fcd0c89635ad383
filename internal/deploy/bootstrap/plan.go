package bootstrap

import (
	"context"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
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
	Cluster Cluster
	Client  *client.Client
	Hub     *client.Client // where Argo CD runs, if it was named
	Steps   []*Step

	noRoot   bool
	charts   *helm.Renderer
	warnings problem.List
	defined  definitions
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

// newPlan finds out what there is to do, and has the server check as much of it as it can. It writes nothing.
func newPlan(ctx context.Context, f *fleet.Fleet, options Options) (*Plan, error) {
	cluster, err := currentCluster(ctx, f)
	if err != nil {
		return nil, err
	}
	plan := &Plan{Cluster: cluster, noRoot: options.NoRoot}
	if err := plan.connect(options.Access, options.Hub); err != nil {
		return nil, err
	}
	charts, err := f.OpenCharts(ctx, options.Charts, "")
	if err != nil {
		return nil, err
	}
	defer charts.Close()
	plan.charts = charts.After
	defer func() { f.Observer.Warn(plan.warnings) }() // they may explain a failure
	for _, stage := range []func(context.Context) error{plan.gather, plan.locate, plan.addRoot, plan.inspect} {
		if err := stage(ctx); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(plan.Steps, inOrder)
	return plan, nil
}

func (p *Plan) connect(access client.Access, hub string) error {
	context, err := p.Cluster.context()
	if err != nil && access.Context == "" {
		return err
	}
	clients, err := access.Load(1)
	if err != nil {
		return err
	}
	p.Client, err = clients.Cluster(p.Cluster.Name, context)
	if err != nil {
		return err
	}
	if hub == p.Client.Context {
		p.Hub = p.Client
	} else if hub != "" {
		p.Hub, err = clients.Hub(hub)
	}
	return err
}

func (p *Plan) warn(leaf string, warning problem.Problem) {
	p.warnings = append(p.warnings, about(leaf, warning))
}

func about(leaf string, p problem.Problem) problem.Problem {
	if leaf != "" {
		p.Leaves = []string{leaf}
	}
	return p
}

func isBootstrap(leaf render.Leaf) bool { return leaf.Application.Bootstrap }
