package importyaml

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/diff"
)

const (
	bareModule   = "amends \"...\"\n"
	rootRemedies = "Move that into the layers of the apps that want it, " +
		"or give the import a root module of its own with --module imported.pkl.\n" +
		"To take what the root gives, import with --fleet DIR, move the apps over, and review `fleetgen diff`."
)

// join proves the factored modules within the fleet that is there. Its apps keep their layers: a further
// leaf of one says nothing if it inherits all that it needs, and otherwise spells its objects out.
func (p *prover) join(ctx context.Context, factored modules) (modules, *render.Render, error) {
	d := p.destination
	candidate := maps.Clone(factored)
	isKnown := map[string]bool{}
	for _, id := range p.manifests.Leaves {
		if _, seen := isKnown[id.App]; !seen {
			isKnown[id.App] = d.hasApp(id.App)
		}
	}
	maps.DeleteFunc(candidate, func(module string, _ []byte) bool {
		app, _, _ := strings.Cut(module, "/")
		return isKnown[app]
	})
	for _, id := range p.manifests.Leaves {
		if isKnown[id.App] {
			candidate[path.Join(id.String(), d.module)] = []byte(bareModule)
		}
	}
	rendered, differences, err := p.tryInPlace(ctx, candidate)
	if err != nil || len(differences.Objects) == 0 {
		return candidate, rendered, err
	}

	var further []tree.ID
	for _, object := range differences.Objects {
		if id, _ := tree.ParseID(object.Owner); isKnown[id.App] && !slices.Contains(further, id) {
			further = append(further, id)
		}
	}
	if len(further) == 0 {
		return nil, nil, &Mismatch{differences, fmt.Sprintf(
			"By themselves the new modules render the source exactly. Shown is what %s adds or changes.\n%s%s",
			problem.Path(d.root()), d.starterRemedy(), rootRemedies)}
	}
	for _, id := range further {
		if candidate[path.Join(id.String(), d.module)], err = p.spelledOut(id); err != nil {
			return nil, nil, err
		}
	}
	rendered, remaining, err := p.tryInPlace(ctx, candidate)
	if ctx.Err() != nil {
		return nil, nil, ctx.Err()
	}
	if err == nil && len(remaining.Objects) == 0 {
		return candidate, rendered, nil
	}
	return nil, nil, &Mismatch{differences, fmt.Sprintf(
		"A new leaf of %s inherits from layers that are already there, and an import changes no module. "+
			"Shown is how that differs from the source.\n"+
			"Run `fleetgen new %s` and write these differences into the leaf, "+
			"or import all of the app's instances afresh with --fleet DIR.",
		further[0].App, further[0])}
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

func (p *prover) tryInPlace(ctx context.Context, candidate modules) (*render.Render, *diff.Result, error) {
	rendered, err := p.inPlace(ctx, p.destination, candidate, p.manifests.Leaves[0])
	if failure, failed := errors.AsType[*render.Failure](err); failed {
		return nil, nil, append(p.withSources(failure), p.whyNotInPlace(failure))
	}
	if err != nil {
		return nil, nil, err
	}
	differences, err := p.manifests.compare(rendered)
	return rendered, differences, err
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

// spelledOut returns one module with all of a leaf's objects.
// When a leaf is factored alone, they all land in one module, which is thus the longest.
func (p *prover) spelledOut(id tree.ID) (module []byte, err error) {
	factored, err := p.factor([]tree.ID{id})
	for _, text := range factored.Modules {
		if len(text) > len(module) {
			module = text
		}
	}
	return module, err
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
