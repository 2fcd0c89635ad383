package importyaml

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/author/importyaml/factor"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/diff"
)

const (
	rootRemedies = "Move that into the layers of the apps that want it, " +
		"or give the import a root module of its own with --module imported.pkl."
	acceptRemedy = "To take these additions, import again with --accept-additions.\n"
)

// attempt is new files, and how the fleet renders with them.
type attempt struct {
	files       modules
	render      *render.Render // nil if it failed
	differences *diff.Result
	failure     *render.Failure
}

// join proves the factored modules within the fleet that is there. Its apps keep their layers: a further
// leaf of one says as little as gives it the right objects.
func (p *prover) join(ctx context.Context, factored modules) (attempt, error) {
	extents := map[tree.ID]factor.Extent{} // of the further leaves
	ofNewApps := maps.Clone(factored)
	for _, app := range p.manifests.apps() {
		if !p.destination.hasApp(app) {
			continue
		}
		maps.DeleteFunc(ofNewApps, func(file string, _ []byte) bool { return strings.HasPrefix(file, app+"/") })
		for _, id := range p.manifests.Leaves {
			if id.App == app {
				extents[id] = factor.Nothing
			}
		}
	}
	var shown attempt // the first that rendered, since later ones repeat what they inherit
	for {
		tried, err := p.attempt(ctx, ofNewApps, extents)
		if err != nil {
			return attempt{}, err
		}
		wrong := p.wrongLeaves(tried)
		if len(wrong) == 0 && tried.failure == nil {
			return tried, nil
		}
		if shown.render == nil || tried.addsOnly() && !shown.addsOnly() {
			shown = tried
		}
		grew := false
		for _, id := range wrong {
			if extent, isFurther := extents[id]; isFurther && extent < factor.Everything {
				extents[id]++
				grew = true
			}
		}
		if !grew {
			return attempt{}, p.whyNotJoined(shown, extents)
		}
	}
}

func (p *prover) attempt(ctx context.Context, ofNewApps modules, extents map[tree.ID]factor.Extent) (attempt, error) {
	tried := attempt{files: maps.Clone(ofNewApps)}
	for id, extent := range extents {
		leaf, err := factor.Leaf(p.instance(id), extent, p.factorOptions())
		if err != nil {
			return attempt{}, err
		}
		maps.Copy(tried.files, filesOf(leaf))
	}
	var err error
	tried.render, err = p.inPlace(ctx, p.destination, tried.files, p.manifests.Leaves[0])
	if errors.As(err, &tried.failure) {
		return tried, nil
	}
	if err == nil {
		tried.differences, err = p.manifests.compare(tried.render)
	}
	return tried, err
}

func (a attempt) addsOnly() bool {
	doesMore := func(it diff.Object) bool { return !onlyAdds(it) }
	return a.render != nil && !slices.ContainsFunc(a.differences.Objects, doesMore)
}

// wrongLeaves returns the leaves that fail, or differ from their source in a way that is not accepted.
func (p *prover) wrongLeaves(tried attempt) (leaves []tree.ID) {
	if tried.failure != nil {
		return failedLeaves(tried.failure)
	}
	for _, object := range tried.differences.Objects {
		if !p.options.AcceptAdditions || !onlyAdds(object) {
			id, _ := tree.ParseID(object.Owner)
			leaves = append(leaves, id)
		}
	}
	return slices.Compact(leaves)
}

func (p *prover) whyNotJoined(shown attempt, extents map[tree.ID]factor.Extent) error {
	if shown.failure != nil {
		return append(p.withSources(shown.failure), p.whyNotInPlace(shown.failure))
	}
	accept := ""
	if shown.addsOnly() {
		accept = acceptRemedy
	}
	for _, id := range p.wrongLeaves(shown) {
		if _, isFurther := extents[id]; isFurther {
			return &Mismatch{shown.differences, fmt.Sprintf(
				"A new leaf of %s inherits from layers that are already there, and an import changes no module. "+
					"Shown is how that differs from the source.\n"+
					"%sRun `fleetgen new %s` and write these differences into the leaf, "+
					"or import all of the app's instances afresh with --fleet DIR.",
				id.App, accept, id)}
		}
	}
	return &Mismatch{shown.differences, fmt.Sprintf(
		"By themselves the new modules render the source exactly. Shown is what %s adds or changes.\n%s%s%s",
		problem.Path(p.destination.root()), accept, p.destination.starterRemedy(), rootRemedies)}
}

// starterRemedy is a line for a fleet whose only app is that of `fleetgen init`, and otherwise empty.
func (d *destination) starterRemedy() string {
	const starterApp = "hello"
	fleet, err := tree.Walk(d.dir, "")
	isOwn := func(leaf tree.Leaf) bool { return leaf.App != starterApp }
	if err != nil || len(fleet.Leaves) == 0 || slices.ContainsFunc(fleet.Leaves, isOwn) {
		return ""
	}
	return fmt.Sprintf(
		"If this is only the example from `fleetgen init`, remove it and import again: rm -r %s %s\nOtherwise:\n",
		problem.Path(d.root()), problem.Path(filepath.Join(d.dir, starterApp)))
}

// whyNotInPlace tells a fleet that the new leaves do not fit from one that was broken before.
func (p *prover) whyNotInPlace(failure *render.Failure) problem.Problem {
	d := p.destination
	leaves := failedLeaves(failure)
	if len(leaves) > 0 && !slices.ContainsFunc(leaves, p.manifests.has) {
		return problem.In(d.dir, "has leaves that do not render, so clashes with them cannot be ruled out").
			WithHint("Mend them first.")
	}
	return problem.In(d.root(), "the new modules render the source exactly by themselves, but not within this fleet").
		WithHint("%sMend the above, or give the import a root module of its own with --module imported.pkl.",
			d.starterRemedy())
}

// withSources says where the objects that a failure names were read, since the modules that it blames do not exist.
func (p *prover) withSources(failure *render.Failure) problem.List {
	problems := slices.Clone(failure.Problems)
	for i, found := range problems {
		words := strings.FieldsFunc(found.Message+" "+found.Hint, func(char rune) bool {
			return strings.ContainsRune(" \n,`()", char)
		})
		var places []string
		for _, name := range found.Leaves {
			leaf, _ := tree.ParseID(name)
			for _, object := range p.manifests.objects[leaf] {
				if slices.Contains(words, object.ID.String()) || slices.Contains(words, object.ID.Kind+"/"+object.ID.Name) {
					places = append(places, object.place())
				}
			}
		}
		if len(places) > 0 {
			problems[i].Hint = strings.TrimSpace(found.Hint + "\nIn the source: " + problem.Some(places, maxNamed))
		}
	}
	return problems
}
