package bootstrap

import (
	"cmp"
	"context"
	"path"
	"regexp"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/base/repourl"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/client"
	"fleetgen/internal/kube/manifest"
)

const orNoRoot = "or pass --no-root and create the root yourself."

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

// origin is where a root Application lives, and what it reads.
type origin struct{ instance, namespace, repoURL, revision, path string }

// addRoot plans the Application that makes Argo CD create all others of the cluster.
func (p *Plan) addRoot(ctx context.Context) error {
	c := p.Cluster
	marked := slices.DeleteFunc(slices.Clone(c.Leaves), func(leaf render.Leaf) bool { return !isBootstrap(leaf) })
	switch {
	case len(marked) == 0:
		p.warn("", problem.In("", "no leaf on %s is marked argocd { bootstrap = true }", c.Name))
		marked = c.Leaves
	case len(c.Selected) < len(marked) && !p.noRoot:
		p.warn("", problem.In("",
			"no root Application is created, since the selection leaves out bootstrap leaves of %s", c.Name))
		return nil
	}
	if p.noRoot {
		return nil
	}
	from, err := c.origin(marked)
	if err != nil {
		return err
	}
	step := &Step{object: from.root(c.Name), app: &application{}, client: cmp.Or(p.Hub, p.Client)}
	step.createOnly = "it exists"
	step.Note = "reads " + from.path + " of " + repourl.Redact(from.repoURL) + " at " + from.revision
	served, err := p.place(ctx, step)
	if err != nil {
		return err
	}
	local := slices.ContainsFunc(c.Leaves, func(leaf render.Leaf) bool { return leaf.Application.InCluster })
	switch {
	case local && step.client != p.Client:
		return problem.In("",
			"Applications of %s deploy to the cluster that Argo CD runs on, which would be the hub", c.Name).
			WithHint("Leave out --hub, or remove `server` from their argocd block.")
	case !served && (local || p.Hub != nil || len(p.Steps) == 0):
		return problem.In("", "context %s has no Argo CD: it does not serve Applications, "+
			"and no bootstrap leaf brings their CRD", step.client.Context).
			WithHint("Mark the leaf that installs Argo CD with argocd { bootstrap = true }, "+
				"name the cluster that runs it with --hub CONTEXT,\n%s", orNoRoot)
	case !served:
		p.warn("", problem.In("", "no root Application is created, since %s has no Argo CD of its own", c.Name).
			WithHint("Pass --hub CONTEXT to create it in the cluster that runs Argo CD, or --no-root if that has one."))
		return nil
	}
	if err := p.checkNamespaces(ctx, []*Step{step}); err != nil {
		return err
	}
	p.Steps = append(p.Steps, step)
	if err := p.deferToOtherRoot(ctx, step, from); err != nil {
		return err
	}
	if !local && step.Action != Leave {
		p.warn("", problem.In("", "the Argo CD of context %s must have %s registered as a cluster; "+
			"bootstrap does not register it", step.client.Context, c.Name))
	}
	return nil
}

func (c Cluster) origin(leaves []render.Leaf) (found origin, err error) {
	var first render.Leaf
	for _, leaf := range leaves {
		facts := leaf.Application
		if facts.RepoURL == "" {
			continue
		}
		app, err := applicationOf(leaf)
		if err != nil {
			return found, err
		}
		dir := path.Join(facts.Path, c.folder())
		own := origin{facts.Instance, app.ID.Namespace, facts.RepoURL, facts.TargetRevision, dir}
		if found == (origin{}) {
			found, first = own, leaf
		} else if own != found {
			return found, problem.In("", "%s and %s disagree on the root Application", first.ID, leaf.ID).
				WithHint("Give both the same repoURL, targetRevision, path, namespace and instance in argocd,\n%s", orNoRoot)
		}
	}
	if found == (origin{}) {
		return found, problem.In("", "the root Application needs the repository that holds %s", c.folder()).
			WithHint("Set argocd { repoURL = \"...\" } in the root module "+
				"(if it is set, run `fleetgen init --upgrade`),\n%s", orNoRoot)
	}
	return found, nil
}

// root prunes, so that each leaf's onDelete decides what its removal does.
// It has no finalizer, so deleting it deletes nothing else.
func (o origin) root(clusterName string) manifest.Object {
	name := "fleet-" + strings.Trim(notInName.ReplaceAllString(strings.ToLower(clusterName), "-"), "-")
	object, _ := manifest.ObjectOf(client.Fields{
		"apiVersion": argocd.APIVersion,
		"kind":       argocd.ApplicationKind,
		"metadata":   client.Fields{"name": name, "namespace": o.namespace},
		"spec": client.Fields{
			"project":     "default",
			"source":      client.Fields{"repoURL": o.repoURL, "targetRevision": o.revision, "path": o.path},
			"destination": client.Fields{"server": argocd.InClusterServer, "namespace": o.namespace},
			"syncPolicy":  client.Fields{"automated": client.Fields{"prune": true, "selfHeal": true}},
		},
	})
	return object
}

// deferToOtherRoot keeps the cluster's Applications from having two writers.
func (p *Plan) deferToOtherRoot(ctx context.Context, root *Step, from origin) error {
	var others []manifest.Object
	if !root.unserved {
		var err error
		others, err = root.client.List(ctx, root.Ref.Resource, client.ListOptions{Namespace: from.namespace})
		if err != nil {
			return err
		}
	}
	for _, step := range p.Steps {
		if step != root && step.client == root.client && step.Ref.Resource == root.Ref.Resource {
			others = append(others, step.object)
		}
	}
	if at := slices.IndexFunc(others, from.isReadBy); at >= 0 {
		root.Action, root.Note = Leave, "the Application "+others[at].ID.Name+" reads "+from.path
		return nil
	}
	if slices.ContainsFunc(others, func(other manifest.Object) bool { return other.ID.Name == root.Ref.Name }) {
		return problem.In("", "%s exists, but does not read %s of %s",
			root.Ref.ID(), from.path, repourl.Redact(from.repoURL)).
			WithHint("Correct or delete it, %s", orNoRoot)
	}
	return nil
}

func (o origin) isReadBy(app manifest.Object) bool {
	return slices.ContainsFunc(argocd.DirectoriesRead(app.Fields, o.repoURL), func(dir argocd.Directory) bool {
		return dir.Path == o.path || dir.Recurses && (dir.Path == "." || strings.HasPrefix(o.path, dir.Path+"/"))
	})
}
