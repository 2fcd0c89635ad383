package importyaml

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/author/scaffold"
	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/tree"
	"fleetgen/templates"
)

const defaultModule = "fleet.pkl"

// destination is the fleet that modules are added to, which need not exist.
type destination struct {
	dir, project string
	home         string           // the directory that holds templates/
	module       string           // the file name of the root module, and so of all
	fleet        *tree.Fleet      // nil if there is none yet
	missing      scaffold.Sources // the root module and the templates, as far as they are missing
	newTemplates bool
	offer        offer
}

func openDestination(options Options, manifests *Manifests) (*destination, error) {
	d := &destination{dir: files.RealPath(options.FleetDir), module: options.Module, missing: scaffold.Sources{}}
	if d.module != "" && (filepath.Base(d.module) != d.module || filepath.Ext(d.module) != ".pkl" || d.module[0] == '.') {
		return nil, problem.In("", "--module %q is not a file name such as fleet.pkl", d.module)
	}
	// Templates go beside the fleet, unless that is outside of where the user works.
	d.home = filepath.Dir(d.dir)
	isRepository := files.Exists(filepath.Join(d.dir, ".git"))
	holdsCwd := files.Within(d.dir, files.RealPath("."))
	hasTemplatesBeside := files.Exists(filepath.Join(d.dir, scaffold.TemplateURI(d.dir, d.home)))
	if isRepository || holdsCwd && !hasTemplatesBeside {
		d.home = d.dir
	}
	if files.Exists(d.dir) {
		var err error
		d.fleet, err = tree.Walk(d.dir, "")
		if err != nil && !errors.Is(err, tree.ErrNoRoot) {
			return nil, err
		}
	}
	if err := errors.Join(d.checkNotNested(), d.chooseModule(manifests)); err != nil {
		return nil, err
	}
	if err := d.findMissing(); err != nil {
		return nil, err
	}
	d.offer = d.readOffer()
	d.project = tree.ProjectRoot(d.dir, "")
	if d.project == d.dir && d.newTemplates {
		d.project = d.home
	}
	if options.Render.Evaluator.Root != "" {
		d.project = files.RealPath(options.Render.Evaluator.Root)
	}
	if !files.Within(d.project, d.dir) {
		return nil, problem.In(d.dir, "lies outside --root-dir").
			WithHint("Give a directory that holds the fleet and its templates.")
	}
	return d, append(d.conflicts(manifests), d.offer.refusals(manifests)...).Err()
}

// checkNotNested catches a --fleet that names an app or env of a fleet.
func (d *destination) checkNotNested() error {
	around, _, err := tree.Locate([]string{filepath.Dir(d.dir)})
	if err == nil && files.Within(around, d.dir) && around != d.dir {
		return problem.In(d.dir, "lies inside the fleet %s", problem.Path(around)).
			WithHint("To add to that one, say --fleet %s.", problem.Path(around))
	}
	return nil
}

func (d *destination) chooseModule(manifests *Manifests) error {
	switch {
	case d.module != "":
	case d.fleet == nil:
		d.module = defaultModule
	default:
		roots := d.fleet.RootsFor(manifests.Leaves[0])
		if len(roots) != 1 {
			return problem.In(d.dir, "has several root modules: %s", strings.Join(d.fleet.Roots, ", ")).
				WithHint("Pick one with --module NAME.pkl. A new name gets a root module of its own, which adds nothing.")
		}
		d.module = roots[0]
	}
	return nil
}

func (d *destination) root() string { return filepath.Join(d.dir, d.module) }

// findMissing lists the root module and the templates, as far as they are missing.
func (d *destination) findMissing() error {
	uri := scaffold.TemplateURI(d.dir, d.home)
	root, err := os.ReadFile(d.root())
	if err != nil && !files.Exists(d.root()) {
		root = scaffold.MinimalRoot(uri)
		d.missing[d.root()] = root
	}
	if !bytes.Contains(root, []byte(`"`+uri+`"`)) {
		return nil
	}
	missing, err := scaffold.Templates(d.home, templates.FS())
	d.newTemplates = len(missing) > 0
	maps.Copy(d.missing, missing)
	return err
}

// isFresh reports whether nothing that is there already can bear on the render.
func (d *destination) isFresh() bool {
	return d.fleet == nil && d.newTemplates && d.missing[d.root()] != nil
}

// hasApp reports whether an app has modules, which further ones must not change.
func (d *destination) hasApp(app string) bool {
	for _, pattern := range []string{"", "*/", "*/*/"} {
		if found, _ := fs.Glob(os.DirFS(filepath.Join(d.dir, app)), pattern+d.module); len(found) > 0 {
			return true
		}
	}
	return false
}

func (d *destination) conflicts(manifests *Manifests) (problems problem.List) {
	var taken []string
	for _, id := range manifests.Leaves {
		if files.Exists(filepath.Join(d.dir, id.String(), d.module)) || d.fleet != nil && d.fleet.Has(id) {
			taken = append(taken, id.String())
		} else if d.fleet != nil {
			problems = append(problems, problem.From(d.fleet.CheckNew(id))...)
		}
	}
	isNamedLikeOut := func(id tree.ID) bool { return filepath.Join(d.dir, id.App) == tree.DefaultOut(d.dir) }
	if d.fleet == nil && slices.ContainsFunc(manifests.Leaves, isNamedLikeOut) {
		problems = append(problems, problem.In(d.dir, "renders to its own out/, so no app can have that name").
			WithHint("Rename the app, or import into a directory named fleet."))
	}
	if len(taken) > 0 {
		names := problem.Some(taken, maxNamed)
		problems = append(problems, problem.In(d.dir, "already has %d of the leaves: %s", len(taken), names).
			WithHint("An import overwrites no module. "+
				"Leave them out with --exclude, remove them first, or import elsewhere with --fleet DIR."))
	}
	return problems
}
