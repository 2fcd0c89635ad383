package publish

import (
	"context"
	"errors"
	"path"
	"path/filepath"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/git"
	"fleetgen/internal/git/gaps"
)

// locate finds the fleet and its output in the repository.
func locate(ctx context.Context, target *fleet.Fleet, options Options) (*publisher, error) {
	if len(target.Selection.Prefixes) > 0 {
		return nil, problem.In("", "publish takes a whole fleet, not a part").
			WithHint("Run: fleetgen publish %s", problem.Path(target.Tree.Dir))
	}
	repo, err := git.Open(ctx, target.Tree.Dir)
	if err != nil {
		return nil, err
	}
	if err := repo.CheckSpelling(target.Tree.Dir, files.RealPath(target.Out)); err != nil {
		return nil, err
	}
	out, inside := repo.Relative(files.RealPath(target.Out))
	if !inside {
		return nil, problem.In(target.Out, "the output directory is outside the repository").
			WithHint("Choose another with -m.")
	}
	p := &publisher{Options: options, settings: target.Settings, repo: repo, out: out}
	p.dir, _ = repo.Relative(target.Tree.Dir) // the repository was found from it
	p.sources = []string{p.dir, path.Join(path.Dir(p.dir), "templates")}
	if target.Evaluator.Root == "" {
		return p, nil
	}
	root, err := target.Root()
	if err != nil {
		return nil, err
	}
	p.root, inside = repo.Relative(root)
	if !inside {
		return nil, errors.New("--root-dir must lie in the repository: only committed files are published")
	}
	return p, nil
}

// commitRender renders tip's sources, and commits the result on top of it. It returns "" if tip holds that already.
func (p *publisher) commitRender(ctx context.Context, tip string, result Result) (string, error) {
	snapshot, err := p.repo.WithCommittedLineEnds().Extract(ctx, git.Revision{Name: git.Short(tip), Commit: tip})
	if err != nil {
		return "", err
	}
	defer snapshot.Close()
	if err := p.checkOutput(snapshot); err != nil {
		return "", snapshot.Relocate(err)
	}
	manifests, err := p.render(ctx, snapshot, result.Superseded)
	if err != nil {
		return "", err
	}
	return p.commit(ctx, snapshot, result.Source, manifests)
}

// checkOutput refuses an output directory that is not plainly part of the commit.
func (p *publisher) checkOutput(snapshot *git.Snapshot) error {
	out := filepath.Join(snapshot.Dir, p.out)
	if gaps.Resolve(out)[0] != out {
		return problem.In("", "%s has a symbolic link on the way to %s/", snapshot.Name, p.out).
			WithHint("Name the real directory with -m.")
	}
	for _, submodule := range snapshot.Submodules {
		if files.Within(submodule, out) || files.Within(out, submodule) {
			return problem.In(submodule, "this is a git submodule, and publish would replace it with the output's files").
				WithHint("publish commits to one repository. Run `fleetgen eval`, and commit in the submodule; " +
					"or choose another directory with -m.")
		}
	}
	return nil
}

// render brings the snapshot's output up to date, and returns the manifests that it holds or removed.
// newer says that the sources there are newer than HEAD's.
func (p *publisher) render(ctx context.Context, snapshot *git.Snapshot, newer bool) ([]string, error) {
	if newer && len(p.settings.Evaluator.Properties)+len(p.settings.Evaluator.AllowEnv) > 0 {
		return nil, problem.In("", "this run is superseded, and its -p or --allow-env values may not suit the newer sources").
			WithHint("Publish from the branch's newest commit.")
	}
	in := func(path string) string { return filepath.Join(snapshot.Dir, path) }
	target, err := fleet.OpenIn(ctx, snapshot, in(p.dir), in(p.out), in(p.root), p.settings)
	if err != nil {
		return nil, snapshot.Relocate(err)
	}
	// --allow-empty was given for HEAD, not for what came after it.
	plan, err := target.Write(ctx, p.AllowEmpty && !newer)
	if err != nil {
		return nil, snapshot.Relocate(err)
	}
	manifests := make([]string, len(plan.Changes))
	for i, change := range plan.Changes {
		manifests[i] = change.Path
	}
	return manifests, nil
}
