package benchmark

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"fleetgen/internal/fleet/pins"
	"fleetgen/internal/fleet/tree"
)

const (
	rolloutDir    = "rollout"
	pinnedCommits = 100
	// Every so many commits, the expected files are held against a render without any rollout.
	plainRenderInterval = 25
)

func rolloutTopic(size Size) topic {
	size.Envs = max(size.Envs, 2)
	fleet := &stagedFleet{size: size, leaves: size.leaves(), commits: min(pinnedCommits, size.Apps*(size.Envs-1))}
	eval, status := evalCached(), command{"fleetgen", "status"}
	return topic{
		cases: []benchCase{{
			name: "pinned", title: fmt.Sprintf("`fleetgen eval --no-cache` with stages pinned to %d commits", fleet.commits),
			dir: rolloutDir, setUp: fleet.setUp, timed: []command{evalFleet()}, check: fleet.check,
		}, {
			name: "pinned-unchanged", title: "`fleetgen eval` of that fleet again, nothing changed",
			dir: rolloutDir, setUp: fleet.setUp, prepare: []command{eval}, timed: []command{eval},
			check: allOf(prints(": 0 written"), fleet.check),
		}, {
			name: "status", scales: true,
			title: "`fleetgen status` of that fleet again, with changes waiting for every pin",
			dir:   rolloutDir, setUp: fleet.setUp, prepare: []command{eval, status}, timed: []command{status},
			check: allOf(prints(fleet.release(0, 0)), prints(fleet.release(0, fleet.commits)), fleet.check),
		}},
		targets: []target{
			ratioAtMost("pinned", "eval", 3),
			ratioAtMost("pinned-unchanged", "unchanged", 1.5),
			fasterThan("status", "eval"),
		},
	}
}

// stagedFleet has a stage for each env. Every commit edits the root module and each app's layer.
// The work tree is one commit ahead of the newest pin, and a later stage never has a newer commit.
type stagedFleet struct {
	size    Size
	leaves  []leaf
	commits int
	first   map[string]files // what the first commit renders, by folder
	want    files
}

// release is an app's image tag at a commit.
func (*stagedFleet) release(app, commit int) string { return fmt.Sprintf("2.%d.%d", app, commit) }

// logLevel is what the root module says at a commit.
func logLevel(commit int) string {
	if commit == 0 {
		return "info"
	}
	return fmt.Sprint("info", commit)
}

// commitOf counts from the first commit.
func (s *stagedFleet) commitOf(app, env int) int {
	if env == 0 {
		return s.commits
	}
	stages := s.size.Envs - 1
	return (app*stages + stages - env) * s.commits / (s.size.Apps * stages)
}

func (s *stagedFleet) leavesOf(app, env int) []leaf {
	first := (app*s.size.Envs + env) * s.size.Clusters
	return s.leaves[first : first+s.size.Clusters]
}

func (s *stagedFleet) check(ctx context.Context, w workspace, _ render) error {
	return sameFiles(ctx, w.in(rolloutDir), render{files: s.want})
}

// filesAt derives what a commit renders for an app's env from what the first commit does.
func (s *stagedFleet) filesAt(app, env, commit int) files {
	edits := strings.NewReplacer(
		":"+s.release(app, 0), ":"+s.release(app, commit), "value: "+logLevel(0), "value: "+logLevel(commit))
	derived := files{}
	for _, leaf := range s.leavesOf(app, env) {
		for path, content := range s.first[leaf.path()] {
			derived[path] = edits.Replace(content)
		}
	}
	return derived
}

func (s *stagedFleet) setUp(ctx context.Context, w workspace) error {
	repo, err := w.newProject(rolloutDir, s.leaves, lean)
	if err != nil {
		return err
	}
	if err := w.runAll(ctx, rolloutDir, command{"git", "init", "-q"}, evalFleet()); err != nil {
		return err
	}
	first, err := repo.readOut()
	if err != nil {
		return err
	}
	s.first = first.byFolder()
	hashes, err := s.writeHistory(ctx, w)
	if err != nil {
		return err
	}
	s.want = files{}
	for app := range s.size.Apps {
		for env := range s.size.Envs {
			maps.Copy(s.want, s.filesAt(app, env, s.commitOf(app, env)))
		}
	}
	if err := s.writeRollout(repo, hashes); err != nil {
		return err
	}
	err = w.withKeptCache(rolloutDir).runAll(ctx, rolloutDir,
		evalCached(), command{"git", "add", "."}, gitCommit(), command{"git", "gc", "-q"})
	return errors.Join(err, w.keepOut(rolloutDir))
}

// writeHistory returns the hashes of the commits, and leaves the edits of one more in the work tree.
func (s *stagedFleet) writeHistory(ctx context.Context, w workspace) (hashes []string, err error) {
	if err := w.run(ctx, rolloutDir, command{"git", "add", "."}, nil); err != nil {
		return nil, err
	}
	for commit := range s.commits {
		if err := w.run(ctx, rolloutDir, gitCommit(), nil); err != nil {
			return nil, err
		}
		edits := []edit{{"fleet/fleet.pkl", `"` + logLevel(commit) + `"`, `"` + logLevel(commit+1) + `"`}}
		for app := range s.size.Apps {
			layer := "fleet/" + s.leavesOf(app, 0)[0].App + "/fleet.pkl"
			edits = append(edits, edit{layer, ":" + s.release(app, commit), ":" + s.release(app, commit+1)})
		}
		if err := w.in(rolloutDir).change(edits...); err != nil {
			return nil, err
		}
		if commit%plainRenderInterval == 0 {
			if err := s.checkPlainRender(ctx, w, commit+1); err != nil {
				return nil, err
			}
		}
	}
	var log strings.Builder
	err = w.run(ctx, rolloutDir, command{"git", "rev-list", "--reverse", "HEAD"}, &log)
	return strings.Fields(log.String()), err
}

func (s *stagedFleet) checkPlainRender(ctx context.Context, w workspace, commit int) error {
	app, env := commit%s.size.Apps, 1
	plain := w.in(fmt.Sprint("plain", commit))
	folder := filepath.Join("fleet", filepath.Dir(s.leavesOf(app, env)[0].path()))
	if err := w.run(ctx, rolloutDir, cold("eval", folder, "--out", plain.path("out")), nil); err != nil {
		return err
	}
	return sameFiles(ctx, plain, render{files: s.filesAt(app, env, commit)})
}

func stageForEachEnv(size Size) edit {
	var stages strings.Builder
	for _, leaf := range (Size{1, size.Envs, 1}).leaves() {
		fmt.Fprintf(&stages, "[%[1]q] { env = %[1]q }\n", leaf.Env)
	}
	return edit{"fleet/fleet.pkl", "configMaps {", "rollout { stages {\n" + stages.String() + "} }\nconfigMaps {"}
}

func (s *stagedFleet) writeRollout(repo workspace, hashes []string) error {
	if err := repo.change(stageForEachEnv(s.size)); err != nil {
		return err
	}
	for app := range s.size.Apps {
		for env := 1; env < s.size.Envs; env++ {
			pin := pins.Pin{Commit: hashes[s.commitOf(app, env)]}
			for _, leaf := range s.leavesOf(app, env) {
				pin.Leaves = append(pin.Leaves, tree.ID{App: leaf.App, Env: leaf.Env, Cluster: leaf.Cluster})
			}
			key := pins.Key{App: pin.Leaves[0].App, Stage: pin.Leaves[0].Env}
			if err := os.WriteFile(repo.path("fleet/"+key.File()), []byte(pin.Text()), 0o644); err != nil {
				return err
			}
		}
	}
	return nil
}
