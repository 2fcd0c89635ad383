package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/outdir"
	"fleetgen/internal/fleet/watch"
	"fleetgen/internal/report"
	"fleetgen/internal/review"
)

const maxWatchedDiffLines = 30

// evalWatch is `eval --watch`.
type evalWatch struct {
	*evalCommand
	watcher     *fleet.Watcher
	lastFailure string
}

func (e *evalCommand) watch(ctx context.Context, paths []string) error {
	if e.toStdout {
		return problem.In("", "--watch cannot be combined with --stdout").WithHint(
			"A reader could not tell where one render ends, or that one failed. To leave out/ alone, watch with -m DIR.")
	}
	watcher, err := fleet.NewWatcher(e.scope.of(paths), e.renderer.settings())
	if err != nil {
		return err
	}
	w := &evalWatch{evalCommand: e, watcher: watcher}
	e.console.Note("watching %s and what it reads; Ctrl-C stops", problem.Folder(watcher.Dir))
	return watcher.Run(ctx, func(round watch.Round) error {
		w.round(ctx, round)
		return e.console.resultError()
	})
}

// round renders once. A recheck stays silent unless it has news.
func (w *evalWatch) round(ctx context.Context, round watch.Round) {
	start := time.Now()
	observer := w.console
	var heldBack strings.Builder
	if round.Recheck {
		held := *w.console
		held.stderr, held.interactive = &stream{writer: &heldBack, style: held.stderrStyle}, false
		observer = &held
	} else {
		w.announce(start)
	}
	plan, err := w.watcher.Write(ctx, round, observer, w.allowEmpty)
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
	w.summarise(plan, start)
}

func (w *evalWatch) announce(start time.Time) { w.console.Note("\n[%s]", start.Format(time.TimeOnly)) }

func (w *evalWatch) failure(err error) string {
	if err == nil {
		return ""
	}
	text := w.console.stderrStyle.Errors(problem.From(err))
	if closing, has := errors.AsType[problem.Outcome](err); has {
		text += report.Linef("%s", closing.Line)
	}
	return text
}

func (w *evalWatch) showDiff(plan *fleet.Plan) {
	result, err := review.DiffOfPlan(plan)
	if err != nil {
		w.console.Warn(problem.From(fmt.Errorf("cannot show what changed: %w", err)))
		return
	}
	if result.Empty() {
		return
	}
	remedy := "see " + problem.Folder(w.watcher.Out)
	comparison := report.Comparison{Result: result, Against: "the last render", Remedy: remedy}
	lines := slices.Collect(strings.Lines(w.console.stdoutStyle.Diff(comparison)))
	if more := len(lines) - maxWatchedDiffLines; more > 1 {
		lines = append(lines[:maxWatchedDiffLines], fmt.Sprintf("… %d more lines; %s\n", more, comparison.Remedy))
	}
	w.console.stdout.print(strings.Join(lines, ""))
}
