package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"fleetgen/evaluator"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/base/userdirs"
	"fleetgen/internal/fleet/outdir"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
)

// renderer is the one way in which commands render a fleet, and holds the flags that steer it.
type renderer struct {
	console    *console
	options    evaluator.Options
	jobs       uint
	noCache    bool
	properties assignments
}

func addRenderFlags(command *cobra.Command, console *console) *renderer {
	r := &renderer{console: console, properties: assignments{form: "name=value"}}
	r.options.Limits = evaluator.DefaultLimits()
	flags, limits := command.Flags(), &r.options.Limits
	flags.VarP(&r.properties, "property", "p", `set a property, for read("prop:name"); repeatable`)
	flags.UintVarP(&r.jobs, "jobs", "j", 0, "most Pkl processes at once (default: one for each core)")
	flags.BoolVar(&r.noCache, "no-cache", false, "evaluate every leaf, and neither read nor write the cache")
	flags.StringVar(&r.options.Pkl, "pkl", "", "the Pkl `PROGRAM` (default: $PKL_EXEC, pkl on PATH, or a pinned download)")
	flags.StringSliceVar(&r.options.AllowEnv, "allow-env", nil, "let modules read the environment variable `NAME`; repeatable")
	flags.BoolVar(&r.options.AllowHTTPS, "allow-https", false, "let modules read and import https URLs")
	flags.StringVar(&r.options.Root, "root-dir", "", "let modules read all files under `DIR` (default: the project)")
	flags.Var((*positiveDuration)(&limits.Timeout), "timeout", "time limit for each leaf")
	flags.Var((*byteSize)(&limits.Memory), "max-memory", "memory limit for each Pkl process")
	flags.Var((*byteSize)(&limits.FileBytes), "max-file-size", "size limit for each module or file that is read")
	flags.Var((*byteSize)(&limits.OutputBytes), "max-output", "size limit for the files of each leaf")
	return r
}

func guardRemedies() map[evaluator.Guard]string {
	return map[evaluator.Guard]string{
		evaluator.GuardRoot:        "Move the file into the project, or allow it with --root-dir DIR, a directory that holds both.",
		evaluator.GuardProperties:  "Set it with -p name=value.",
		evaluator.GuardEnv:         `Pass the value with -p name=value and read("prop:name"), or allow it with --allow-env NAME.`,
		evaluator.GuardHTTPS:       "Keep a copy in the project, or allow it with --allow-https.",
		evaluator.GuardTimeout:     "If the leaf needs longer, raise --timeout.",
		evaluator.GuardMemory:      "Look for a value that grows without end. If the leaf needs more, raise --max-memory.",
		evaluator.GuardFileBytes:   "If it must be that large, raise --max-file-size.",
		evaluator.GuardOutputBytes: "If it must be that large, raise --max-output.",
	}
}

// render shows progress and warnings, and returns the render only if it is complete.
func (r *renderer) render(ctx context.Context, target *target) (*render.Render, error) {
	rendered, err := r.renderQuietly(ctx, target)
	if rendered != nil {
		r.console.warn(rendered.Warnings)
	}
	if err != nil {
		return nil, err
	}
	return rendered, nil
}

// renderQuietly leaves the warnings to the caller.
func (r *renderer) renderQuietly(ctx context.Context, target *target) (*render.Render, error) {
	options, err := r.optionsFor(target)
	if err != nil {
		return nil, err
	}
	modules := 0
	for _, leaf := range target.fleet.Leaves {
		if target.selection.Matches(leaf.ID) {
			modules += len(leaf.Modules)
		}
	}
	step, finish := r.console.progress("rendering", modules)
	defer finish()
	options.Progress = step
	return render.Fleet(ctx, target.fleet, target.selection, options)
}

// plan renders a target and compares it with its output directory. It writes nothing.
func (r *renderer) plan(ctx context.Context, target *target) (*render.Render, *outdir.Plan, error) {
	rendered, err := r.render(ctx, target)
	if err != nil {
		return nil, nil, err
	}
	out, err := outdir.Open(target.out)
	if err != nil {
		return nil, nil, err
	}
	defer out.Close()
	plan, err := rendered.Plan(out, target.fleet, target.selection)
	return rendered, plan, err
}

func (r *renderer) optionsFor(target *target) (options render.Options, err error) {
	options = render.Options{Evaluator: r.options, Remedies: guardRemedies()}
	options.Evaluator.Jobs = int(r.jobs)
	options.Evaluator.Properties = r.properties.values
	options.Evaluator.Notify = func(message string) { r.console.note("%s", message) }
	options.Evaluator.CacheDir = r.cacheDir()
	options.Evaluator.Root, err = r.root(target)
	return options, err
}

// cacheDir is empty if there is to be no cache, or there can be none, which only costs time.
func (r *renderer) cacheDir() string {
	if r.noCache {
		return ""
	}
	dir, err := userdirs.Cache()
	if err != nil {
		unusable := problem.From(err)[0]
		r.console.warn(problem.List{unusable.WithHint("%s, or pass --no-cache", unusable.Hint)})
	}
	return dir
}

func (r *renderer) root(target *target) (string, error) {
	if target.root != "" {
		return target.root, nil
	}
	if r.options.Root == "" {
		return tree.ProjectRoot(target.fleet.Dir, target.out), nil
	}
	root, err := filepath.Abs(r.options.Root)
	if err == nil {
		root, err = filepath.EvalSymlinks(root)
	}
	if err != nil {
		return "", fmt.Errorf("cannot use --root-dir: %w", err)
	}
	return root, nil
}

// closing ends the report of a failure with how many leaves failed, and what that means.
func closing(err error, consequence string) error {
	if failure, isFailure := errors.AsType[*render.Failure](err); isFailure {
		return withClosingLine{err, failure.Summary() + "; " + consequence}
	}
	return withClosingLine{err, consequence}
}
