package fleet

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"syscall"

	"fleetgen/evaluator"
	"fleetgen/internal/base/cache"
	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/fleet/watch"
)

// Watcher writes a fleet again whenever something that it read has changed.
type Watcher struct {
	Dir, Out string

	scope    Scope
	settings Settings
	workDir  string
	options  watch.Options
}

// NewWatcher needs only the fleet's directory: the fleet may be broken, to be mended while it is watched.
func NewWatcher(scope Scope, settings Settings) (*Watcher, error) {
	dir, prefixes, err := tree.Locate(scope.Paths)
	if err != nil {
		return nil, err
	}
	if len(prefixes) == 0 {
		scope.Paths = []string{dir} // the default would become "." while ./fleet is away
	}
	w := &Watcher{Dir: dir, Out: tree.DefaultOut(dir), scope: scope, settings: settings}
	if scope.Out != "" {
		w.Out = files.RealPath(scope.Out)
	}
	w.workDir, err = os.Getwd()
	if err != nil {
		return nil, err
	}
	root, err := settings.rootFor(dir, w.Out)
	if err != nil {
		return nil, err
	}
	varying, _ := files.Relative(root, dir)
	w.settings.Evaluator.Workers = &evaluator.Workers{Varying: varying, OneRoot: true}
	w.options = watch.Options{
		Root:    root,
		Tree:    dir,
		Files:   projectFiles(dir, root),
		Ignore:  []string{w.Out, files.RealPath(w.Out)},
		Polling: w.warnOfPolling,
	}
	if cacheDir, err := cache.Dir(); err == nil {
		w.options.Ignore = append(w.options.Ignore, files.RealPath(cacheDir))
	}
	return w, nil
}

// projectFiles lists where a PklProject could appear, from dir up to root.
func projectFiles(dir, root string) (paths []string) {
	for ; ; dir = filepath.Dir(dir) {
		paths = append(paths, filepath.Join(dir, "PklProject"), filepath.Join(dir, "PklProject.deps.json"))
		if dir == root || dir == filepath.Dir(dir) {
			return paths
		}
	}
}

// Run calls round at once and after each change, until ctx ends or round fails. round calls [Watcher.Write].
func (w *Watcher) Run(ctx context.Context, round func(watch.Round) error) error {
	defer w.settings.Evaluator.Workers.Close()
	return watch.Run(ctx, w.options, round)
}

// Write is [Fleet.Write] for the fleet as it is now. It tells the round what it reads.
func (w *Watcher) Write(ctx context.Context, round watch.Round, observer Observer, allowEmpty bool) (*Plan, error) {
	_ = os.Chdir(w.workDir) // git may have replaced it; while it is away, the render says so
	settings := w.settings
	settings.Evaluator.OnInput = round.Input
	f, err := Open(w.scope, settings)
	if err == nil && f.Tree.Dir != w.Dir {
		err = problem.In(w.Dir, "the path now leads to another fleet, %s", problem.Folder(f.Tree.Dir)).
			WithHint("Restore the root module, or start again to watch that one.")
	}
	if err != nil {
		return nil, problem.WithOutcome(err, "nothing was written")
	}
	return f.Observed(observer).Write(ctx, allowEmpty)
}

func (w *Watcher) warnOfPolling(cause error) {
	if errors.Is(cause, syscall.ENOSPC) { // which would read as a full disk
		cause = errors.New("the limit on watches is reached")
	}
	limits := "the limit on open files (ulimit -n)"
	if runtime.GOOS == "linux" {
		limits = "fs.inotify.max_user_watches and fs.inotify.max_user_instances with sysctl"
	}
	warning := problem.In("", "the system will not report changes (%v), so fleetgen polls for them", cause)
	w.settings.Observer.Warn(problem.List{warning.WithHint("That is slower. Raise %s, and start again.", limits)})
}
