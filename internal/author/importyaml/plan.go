package importyaml

import (
	"context"
	"fmt"
	"maps"
	"os"
	"slices"

	"fleetgen/internal/author/importyaml/factor"
	"fleetgen/internal/author/scaffold"
	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/manifest"
)

// Choices say how manifests join a fleet.
type Choices struct {
	Module string // the root module's file name; by default the fleet's own, or fleet.pkl
	// AcceptAdditions lets the modules that are there already add objects and fields to the source's.
	AcceptAdditions bool
}

// Options say where manifests go, and how they are rendered for the proof.
type Options struct {
	FleetDir string
	Choices
	// Render is never cached. Its Root is by default the fleet's project.
	Render render.Options
	// Progress, if set, is called at the start of each render.
	Progress func(leaves int) (step, finish func())
}

// Plan is files that are known to render the manifests.
type Plan struct {
	FleetDir      string
	Root          string // the root module, if it is new
	TemplatesHome string // the directory that gets templates/, if any does
	Apps          []string
	Modules       int
	Lines         int              // of the modules, a new root included
	Untyped       []factor.Untyped // the objects in `resources`
	YAMLFiles     []string         // the files that the modules read as `upstream`, sorted
	Reordered     []factor.Reordered
	Additions     *diff.Result // what the fleet's own modules add, if that was accepted and is not nothing
	Applications  int          // that the fleet's root module gives the new leaves
	Warnings      problem.List

	files scaffold.Sources
}

// Write creates all the files or none.
func (p *Plan) Write() error { return p.files.Create() }

// Prove factors manifests into modules and renders them elsewhere. It writes nothing into the project.
// If the objects differ from the source's, the error is a [*Mismatch].
func Prove(ctx context.Context, manifests *Manifests, options Options) (*Plan, error) {
	d, err := openDestination(options, manifests)
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "fleetgen-import-")
	if err != nil {
		return nil, fmt.Errorf("cannot make a directory for the trial render: %w", err)
	}
	defer os.RemoveAll(scratch)
	p := prover{
		trials:      trials{options: options, scratch: files.RealPath(scratch)},
		manifests:   manifests,
		destination: d,
		untyped:     map[objectKey]bool{},
		plain:       map[string]bool{},
	}
	factored, err := p.factorExactly(ctx)
	if err != nil {
		return nil, err
	}
	plan := &Plan{FleetDir: d.dir, Untyped: factored.Untyped, Reordered: factored.Reordered}
	written := filesOf(factored)
	if !d.isFresh() {
		joined, err := p.join(ctx, written)
		if err != nil {
			return nil, err
		}
		written = joined.files
		plan.noteFleet(joined.render, manifests)
		if len(joined.differences.Objects) > 0 {
			plan.Additions = joined.differences
		}
	}

	plan.files = placed(written, d.dir)
	if root, isNew := d.missing[d.root()]; isNew {
		plan.Root = d.root()
		plan.files[d.root()] = root
	}
	for _, path := range slices.Sorted(maps.Keys(plan.files)) {
		if manifest.IsManifestFile(path) {
			plan.YAMLFiles = append(plan.YAMLFiles, path)
			continue
		}
		plan.Modules++
		plan.Lines += countLines(plan.files[path])
	}
	maps.Copy(plan.files, d.missing)
	if d.newTemplates {
		plan.TemplatesHome = d.home
	}
	plan.Apps = manifests.apps()
	return plan, nil
}

// noteFleet keeps what a render of the whole fleet says about the new leaves.
func (p *Plan) noteFleet(rendered *render.Render, manifests *Manifests) {
	for _, leaf := range rendered.Leaves {
		if manifests.has(leaf.ID) && leaf.Application.File != "" {
			p.Applications++
		}
	}
	isImported := func(name string) bool {
		id, _ := tree.ParseID(name)
		return manifests.has(id)
	}
	for _, warning := range rendered.Warnings {
		if slices.ContainsFunc(warning.Leaves, isImported) {
			p.Warnings = append(p.Warnings, warning)
		}
	}
}
