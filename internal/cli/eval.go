package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/outdir"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/report"
)

type evalCommand struct {
	console    *console
	targets    *targetFlags
	renderer   *renderer
	toStdout   bool
	watching   bool
	allowEmpty bool
}

func newEvalCommand(console *console) *cobra.Command {
	eval := &evalCommand{console: console}
	command := &cobra.Command{
		Use:   "eval [PATH...]",
		Short: "Render the fleet into out/",
		Long: `Render the leaves under each PATH into the output directory, and remove the files
that they no longer render. If any leaf fails, nothing is written.

PATH is the fleet directory or anything inside it (default: ./fleet if it exists, else .).`,
		Example: `  fleetgen eval ./fleet
  fleetgen eval fleet/chat/prod
  fleetgen eval --watch
  fleetgen eval --env prod --cluster 'eu-*'
  fleetgen eval fleet/chat/dev/us-east-1 --stdout | kubectl apply -f -
  fleetgen eval -p tag=1.4.2 -m /tmp/preview`,
		RunE: func(command *cobra.Command, paths []string) error { return eval.run(command.Context(), paths) },
	}
	eval.targets = addTargetFlags(command)
	addShardFlag(command, eval.targets, console)
	eval.renderer = addRenderFlags(command, console)
	command.Flags().BoolVar(&eval.toStdout, "stdout", false, "print one YAML stream, and write nothing")
	command.Flags().BoolVarP(&eval.watching, "watch", "w", false, "render again on each save, and show what changed")
	addAllowEmptyFlag(command, &eval.allowEmpty)
	return command
}

func (e *evalCommand) run(ctx context.Context, paths []string) error {
	if e.watching {
		return e.watch(ctx, paths)
	}
	start := time.Now()
	target, err := e.targets.open(paths)
	if err != nil {
		return err
	}
	if e.toStdout {
		return e.print(ctx, target)
	}
	rendered, plan, err := e.renderer.write(ctx, target, e.allowEmpty)
	if err != nil {
		return err
	}
	e.summarise(rendered, plan, start)
	return nil
}

func (e *evalCommand) summarise(rendered *render.Render, plan *outdir.Plan, start time.Time) {
	e.console.result("%s, %s: %s (%.1fs)", report.Count(len(rendered.Leaves), "leaf", "leaves"),
		report.Count(rendered.FileCount(), "file", "files"), tally(plan), time.Since(start).Seconds())
}

// write renders a target into its output directory.
func (r *renderer) write(ctx context.Context, target *target, allowEmpty bool) (*render.Render, *outdir.Plan, error) {
	// The lock covers the evaluation too, or a slow run could overwrite the render of a later one.
	out, err := r.console.lock(ctx, target.out)
	if err != nil {
		return nil, nil, err
	}
	defer out.Close()

	unchanged := folderName(target.out) + " is unchanged"
	rendered, err := r.render(ctx, target)
	if err != nil {
		return nil, nil, closing(err, unchanged)
	}
	plan, err := rendered.Plan(out, target.fleet, target.selection)
	if err == nil && !allowEmpty {
		err = refuseEmptying(plan, target)
	}
	if err != nil {
		return nil, nil, closing(err, unchanged)
	}
	return rendered, plan, r.console.apply(ctx, out, target.out, plan)
}

func (e *evalCommand) print(ctx context.Context, target *target) error {
	rendered, err := e.renderer.render(ctx, target)
	if err == nil && rendered.FileCount() == 0 && !e.allowEmpty && !target.selection.Shard.Idle() {
		// Whatever reads the stream may prune by it.
		err = problem.In(target.fleet.Dir, "the selection renders no objects").WithHint("If that is meant, pass --allow-empty.")
	}
	if err != nil {
		return closing(err, "nothing was printed")
	}
	return rendered.WriteStream(e.console.stdout)
}

func tally(plan *outdir.Plan) string {
	return fmt.Sprintf("%d written, %d removed, %d unchanged",
		plan.Count(outdir.Create)+plan.Count(outdir.Update), plan.Count(outdir.Remove), plan.Count(outdir.Unchanged))
}
