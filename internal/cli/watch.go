package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/base/userdirs"
	"fleetgen/internal/fleet/outdir"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/fleet/watch"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/report"
)

const mostWatchedDiffLines = 30

// evalWatch is `eval --watch`.
type evalWatch struct {
	*evalCommand
	paths                  []string
	workDir, fleetDir, out string
	lastFailure            string
}

func (e *evalCommand) watch(ctx context.Context, paths []string) error {
	if e.toStdout {
		return problem.In("", "--watch cannot be combined with --stdout").
			WithHint("A reader could not tell where one render ends, or that one failed. To leave out/ alone, watch with -m DIR.")
	}
	dir, prefixes, err := tree.Locate(paths)
	if err != nil {
		return err
	}
	if len(prefixes) == 0 {
		paths = []string{dir} // the default would become "." while ./fleet is away
	}
	w := &evalWatch{evalCommand: e, paths: paths, fleetDir: dir, out: tree.DefaultOut(dir)}
	if e.targets.out != "" {
		w.out = tree.RealPath(e.targets.out)
	}
	if w.workDir, err = os.Getwd(); err != nil {
		return err
	}
	options, err := w.options()
	if err != nil {
		return err
	}
	e.console.note("watching %s and what it reads; Ctrl-C stops", folderName(dir))
	return watch.Run(ctx, options, func(round watch.Round) error {
		w.round(ctx, round)
		return e.console.resultError()
	})
}

func (w *evalWatch) options() (watch.Options, error) {
	root, err := w.renderer.root(&target{fleet: &tree.Fleet{Dir: w.fleetDir}, out: w.out})
	options := watch.Options{Root: root, Tree: w.fleetDir, Ignore: []string{w.out, tree.RealPath(w.out)}, Polling: w.warnOfPolling}
	if cache, err := userdirs.Cache(); err == nil {
		options.Ignore = append(options.Ignore, tree.RealPath(cache))
	}
	for dir := w.fleetDir; ; dir = filepath.Dir(dir) {
		options.Files = append(options.Files, filepath.Join(dir, "PklProject"), filepath.Join(dir, "PklProject.deps.json"))
		if dir == root || dir == filepath.Dir(dir) {
			return options, err
		}
	}
}

func (w *evalWatch) warnOfPolling(cause error) {
	if errors.Is(cause, syscall.ENOSPC) { // which would read as a full disk
		cause = errors.New("the limit on watches is reached")
	}
	limits := "the limit on open files (ulimit -n)"
	if runtime.GOOS == "linux" {
		limits = "fs.inotify.max_user_watches and fs.inotify.max_user_instances with sysctl"
	}
	w.console.warn(problem.List{problem.In("", "the system will not report changes (%v), so fleetgen polls for them", cause).
		WithHint("That is slower. Raise %s, and start again.", limits)})
}

// round renders once. A recheck stays silent unless it has news.
func (w *evalWatch) round(ctx context.Context, round watch.Round) {
	start := time.Now()
	_ = os.Chdir(w.workDir) // git may have replaced it; while it is away, the render says so
	renderer := *w.renderer
	renderer.options.OnInput = round.Input
	var heldBack strings.Builder
	if round.Recheck {
		held := *w.console
		held.stderr, held.interactive = &stream{writer: &heldBack}, false
		renderer.console = &held
	} else {
		w.announce(start)
	}
	rendered, plan, err := w.write(ctx, &renderer)
	if err != nil && ctx.Err() != nil {
		return
	}
	failure := w.failure(err)
	same := failure == w.lastFailure && (err != nil || plan.Count(outdir.Unchanged) == len(plan.Changes))
	w.lastFailure = failure
	if round.Recheck {
		if same {
			return
		}
		w.announce(start)
		w.console.stderr.print(heldBack.String())
	}
	if err != nil {
		w.console.stderr.print(failure)
		return
	}
	w.showDiff(plan)
	w.summarise(rendered, plan, start)
}

func (w *evalWatch) announce(start time.Time) { w.console.note("\n[%s]", start.Format(time.TimeOnly)) }

func (w *evalWatch) write(ctx context.Context, renderer *renderer) (*render.Render, *outdir.Plan, error) {
	target, err := w.targets.open(w.paths)
	if err == nil && target.fleet.Dir != w.fleetDir {
		err = problem.In(w.fleetDir, "the path now leads to another fleet, %s", folderName(target.fleet.Dir)).
			WithHint("Restore the root module, or start again to watch that one.")
	}
	if err != nil {
		return nil, nil, closing(err, "nothing was written")
	}
	return renderer.write(ctx, target, w.allowEmpty)
}

func (w *evalWatch) failure(err error) string {
	if err == nil {
		return ""
	}
	text := w.console.stderrStyle.Errors(problem.From(err))
	if closing, has := errors.AsType[withClosingLine](err); has {
		text += plainLines("%s", closing.line)
	}
	return text
}

func (w *evalWatch) showDiff(plan *outdir.Plan) {
	result, err := diff.Compare(render.PairPlan(plan))
	if err != nil {
		w.console.warn(problem.From(fmt.Errorf("cannot show what changed: %w", err)))
		return
	}
	if result.Empty() {
		return
	}
	comparison := report.Comparison{Result: result, Against: "the last render", Remedy: "see " + folderName(w.out)}
	lines := slices.Collect(strings.Lines(w.console.stdoutStyle.Diff(comparison)))
	if more := len(lines) - mostWatchedDiffLines; more > 1 {
		lines = append(lines[:mostWatchedDiffLines], fmt.Sprintf("… %d more lines; %s\n", more, comparison.Remedy))
	}
	w.console.stdout.print(strings.Join(lines, ""))
}
