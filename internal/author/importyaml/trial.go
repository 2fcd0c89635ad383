package importyaml

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"fleetgen/internal/author/importyaml/factor"
	"fleetgen/internal/author/scaffold"
	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/templates"
)

// modules is the text of modules and of the YAML files that they read, by slash-separated path within the fleet.
type modules = map[string][]byte

func filesOf(factored factor.Result) modules {
	all := maps.Clone(factored.Modules)
	maps.Copy(all, factored.YAML)
	return all
}

// trials renders candidate modules in private directories, which hold Secrets as the modules do.
// Fleet.Try, which works in memory, would not do: it needs a fleet that exists, finds no new leaves,
// and does not check the leaves against each other.
type trials struct {
	options Options
	scratch string
}

// alone renders modules under a root that adds only collections, with this release's templates.
func (t trials) alone(ctx context.Context, d *destination, candidate modules) (*render.Render, error) {
	dir, err := os.MkdirTemp(t.scratch, "")
	if err != nil {
		return nil, err
	}
	sources, err := scaffold.Templates(dir, templates.FS())
	if err != nil {
		return nil, err
	}
	fleetDir := filepath.Join(dir, "fleet")
	maps.Copy(sources, d.offer.trialRoot(filepath.Join(fleetDir, d.module), dir))
	maps.Copy(sources, placed(candidate, fleetDir))
	if err := sources.Create(); err != nil {
		return nil, err
	}
	rendered, err := t.render(ctx, dir, fleetDir, tree.Selection{}, nil)
	return relocated(newMirror(d.dir, fleetDir), rendered, err)
}

// inPlace renders the whole fleet as it would be with the modules, so that clashes with its other leaves show.
func (t trials) inPlace(
	ctx context.Context, d *destination, candidate modules, first tree.ID,
) (*render.Render, error) {
	dir, err := os.MkdirTemp(t.scratch, "")
	if err != nil {
		return nil, err
	}
	// The names stay, since that of a fleet's directory decides where its output is.
	copied := newMirror(d.project, filepath.Join(dir, filepath.Base(d.project)))
	isSource := func(path string, entry fs.DirEntry) bool {
		return !strings.HasPrefix(entry.Name(), ".") && path != tree.DefaultOut(d.dir)
	}
	err = errors.Join(
		os.MkdirAll(copied.dir, 0o700),
		copied.copyDir(d.dir, isSource),
		copied.copyDir(filepath.Join(d.home, "templates"), isSource),
	)
	if project := render.NearestProject(d.dir, d.project); project != "" {
		for _, name := range []string{"PklProject", "PklProject.deps.json"} {
			err = errors.Join(err, copied.copyPath(filepath.Join(project, name)))
		}
	}
	sources := placed(candidate, copied.copyOf(d.dir))
	for path, content := range d.missing {
		target, inside := movePath(files.RealPath(path), d.project, copied.dir)
		if !inside {
			return nil, problem.In(path, "would lie outside the project, where no module may read it").
				WithHint("Allow it with --root-dir DIR.")
		}
		sources[target] = content
	}
	if err != nil {
		return nil, err
	}
	if err := sources.Create(); err != nil {
		return nil, copied.relocate(problem.From(err))
	}
	// One leaf goes first, and finds most of what is still to be copied at little cost.
	selection := tree.Selection{Prefixes: []string{first.String()}}
	for {
		rendered, failure := t.render(ctx, copied.dir, copied.copyOf(d.dir), selection, copied.sawInput)
		grew, err := copied.copyWanted()
		switch {
		case err != nil || ctx.Err() != nil:
			return nil, errors.Join(err, ctx.Err())
		case grew:
		case selection.All():
			return relocated(copied, rendered, failure)
		default:
			selection = tree.Selection{}
		}
	}
}

func placed(candidate modules, fleetDir string) scaffold.Sources {
	sources := scaffold.Sources{}
	for path, text := range candidate {
		sources[filepath.Join(fleetDir, filepath.FromSlash(path))] = text
	}
	return sources
}

func (t trials) render(
	ctx context.Context, root, fleetDir string, selection tree.Selection, onInput func(string),
) (*render.Render, error) {
	fleet, err := tree.Walk(fleetDir, "")
	if err != nil {
		return nil, err
	}
	options := t.options.Render
	options.Evaluator.Root = root
	options.Evaluator.CacheDir = ""
	options.Evaluator.OnInput = onInput
	if t.options.Progress != nil {
		var finish func()
		options.Progress, finish = t.options.Progress(len(fleet.Leaves))
		defer finish()
	}
	return render.Fleet(ctx, fleet, selection, options)
}

func relocated(copied *mirror, rendered *render.Render, err error) (*render.Render, error) {
	if failure, failed := errors.AsType[*render.Failure](err); failed {
		failure.Problems = copied.relocate(failure.Problems)
	} else if problems, located := errors.AsType[problem.List](err); located {
		err = copied.relocate(problems)
	}
	if err != nil {
		return nil, err
	}
	rendered.Warnings = copied.relocate(rendered.Warnings)
	return rendered, nil
}
