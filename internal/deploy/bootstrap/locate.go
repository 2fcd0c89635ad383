package bootstrap

import (
	"context"
	"errors"
	"maps"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/client"
	"fleetgen/internal/kube/manifest"
)

// locate gives each step its place, and makes sure that its kind and namespace will exist.
func (p *Plan) locate(ctx context.Context) error {
	var failures problem.List
	writers := map[manifest.ID]*Step{}
	for _, step := range p.Steps {
		served, err := p.place(ctx, step)
		switch id := step.Ref.ID(); {
		case err != nil:
			return err
		case step.Action == Leave:
		case !served && step.asks("SkipDryRunOnMissingResource=true"):
			step.Action, step.Note = Leave, "its kind is not served yet"
		case !served:
			failures = append(failures, about(step.Leaf, unservedKind(step)))
		case writers[id] != nil && writers[id].Leaf != step.Leaf:
			clash := problem.In("", "%s has two writers: %s and %s", id, writers[id].Leaf, step.Leaf)
			failures = append(failures, clash.WithHint("Keep it in one of them."))
		default:
			writers[id] = step
		}
	}
	if len(failures) > 0 {
		return failures
	}
	// Within one Application the last of a repeated object wins.
	p.Steps = slices.DeleteFunc(p.Steps, func(step *Step) bool {
		return step.Action != Leave && writers[step.Ref.ID()] != step
	})
	for _, step := range p.Steps {
		implied := manifest.ID{Kind: "Namespace", Name: step.app.Destination.Namespace}
		if implied.Name != "" && writers[implied] == nil && step.app.HasOption("CreateNamespace=true") {
			writers[implied] = destinationOf(step)
			p.Steps = append(p.Steps, writers[implied])
		}
	}
	return p.checkNamespaces(ctx, p.Steps)
}

func unservedKind(step *Step) problem.Problem {
	id := step.Ref.ID()
	return problem.In("", "%s: the cluster does not serve %s of %s, and no bootstrap leaf defines it",
		id, id.Kind, manifest.TextAt(step.object.Fields, "apiVersion")).
		WithHint("Mark the leaf that has its CRD with argocd { bootstrap = true }.\n" +
			"If an operator installs the CRD, " +
			"the sync option SkipDryRunOnMissingResource=true leaves the object to Argo CD.")
}

// place reports whether the step's kind is served, or will be.
func (p *Plan) place(ctx context.Context, step *Step) (served bool, err error) {
	step.Ref, err = step.client.Locate(ctx, step.object, step.app.Destination.Namespace)
	if !errors.Is(err, client.ErrNoKind) {
		return err == nil, err
	}
	resource, defined := p.defined.find(step.object)
	served = defined && step.client == p.Client
	if !served {
		id := step.object.ID
		resource = client.Resource{Group: id.Group, Kind: id.Kind, Namespaced: id.Namespace != ""}
	}
	step.Ref = step.client.Place(resource, step.object.ID, step.app.Destination.Namespace)
	step.unserved = true
	return served, nil
}

func namespaceRef(name string) client.Ref {
	return client.Ref{Resource: client.Resource{Version: "v1", Kind: "Namespace", Plural: "namespaces"}, Name: name}
}

// destinationOf is the Namespace that CreateNamespace=true makes for a step's Application.
func destinationOf(step *Step) *Step {
	name := step.app.Destination.Namespace
	metadata := client.Fields{"name": name}
	managed, _ := manifest.At(step.app.Fields, "spec", "syncPolicy", "managedNamespaceMetadata").(client.Fields)
	maps.Copy(metadata, managed)
	object, _ := manifest.ObjectOf(client.Fields{"apiVersion": "v1", "kind": "Namespace", "metadata": metadata})
	return &Step{
		Leaf: step.Leaf, Wave: step.Wave, Ref: namespaceRef(name), Note: "CreateNamespace=true",
		object: object, app: step.app, client: step.client, createOnly: "a destination that exists", implied: true,
	}
}

func (p *Plan) checkNamespaces(ctx context.Context, steps []*Step) error {
	var failures problem.List
	checked := map[string]bool{"": true}
	for _, step := range steps {
		name := step.Ref.Namespace
		if step.Action == Leave || checked[name] {
			continue
		}
		checked[name] = true
		if slices.ContainsFunc(p.Steps, func(s *Step) bool {
			return s.client == step.client && isNamespace(s.object.ID) && s.Ref.Name == name && s.Action != Leave
		}) {
			continue
		}
		switch live, err := step.client.Get(ctx, namespaceRef(name)); {
		case client.IsDenied(err): // a user may write in a namespace without reading it
		case err != nil:
			return err
		case live == nil:
			missing := problem.In("", "%s needs the namespace %s, which context %s lacks and no bootstrap leaf makes",
				step.Ref.ID(), name, step.client.Context).
				WithHint("Render the Namespace in a bootstrap leaf, " +
					"or make it that leaf's destination and add the sync option CreateNamespace=true.")
			failures = append(failures, about(step.Leaf, missing))
		}
	}
	return failures.Err()
}
