package fleet

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"sync"

	"fleetgen/evaluator"
	"fleetgen/internal/fleet/render"
)

// Trial asks what leaves would render if some modules had another text. No file is touched.
// It can replace or add a module, and replace a data file. It does not discover new leaves.
type Trial struct {
	Sources map[string]string // the texts, by absolute path
	Modules []string          // the leaves' modules that are to be evaluated
	Facts   string            // as in [evaluator.Options]
}

// TrialResult is what one module gave in a trial. Its files are not validated.
// Its error is about text that the user never wrote, and may quote secrets.
type TrialResult struct {
	evaluator.Result
	Unchanged bool // it rendered the baseline's files, byte for byte
}

// Baseline is a render with which trials are compared: the files' data, by module and path.
type Baseline map[string]map[string][]byte

// NewBaseline indexes the files of rendered leaves.
func NewBaseline(leaves []render.Leaf) Baseline {
	baseline := Baseline{}
	for _, leaf := range leaves {
		for _, file := range leaf.Files {
			if baseline[file.Module] == nil {
				baseline[file.Module] = map[string][]byte{}
			}
			baseline[file.Module][file.Path] = file.Data
		}
	}
	return baseline
}

// Equal reports whether two renders have the same files, byte for byte.
func (b Baseline) Equal(other Baseline) bool {
	return maps.EqualFunc(b, other, func(x, y map[string][]byte) bool { return maps.EqualFunc(x, y, bytes.Equal) })
}

// Try runs a trial, and passes each module's result to yield, one at a time and in no order.
// If a module takes Pkl down, others may get no result: count a module as changed until yield says otherwise.
func (f *Fleet) Try(ctx context.Context, baseline Baseline, trial Trial, yield func(TrialResult)) error {
	quiet := *f
	quiet.NoCache = f.OpenCache() == nil // the render has said so if the cache cannot be used
	all, err := quiet.RenderOptions()
	if err != nil {
		return err
	}
	options := all.Evaluator
	options.Project = render.NearestProject(f.Tree.Dir, options.Root)
	options.Sources = trial.Sources
	options.Facts = trial.Facts

	var mutex sync.Mutex
	err = evaluator.Evaluate(ctx, options, trial.Modules, func(result evaluator.Result) {
		unchanged := result.Err == nil && maps.EqualFunc(result.Files, baseline[result.Module], bytes.Equal)
		mutex.Lock()
		defer mutex.Unlock()
		yield(TrialResult{Result: result, Unchanged: unchanged})
	})
	if errors.Is(err, evaluator.ErrAborted) {
		return ctx.Err()
	}
	return err
}

// Traces returns the texts of the module's calls of trace(), in order.
func (r TrialResult) Traces() (texts []string) {
	for _, message := range r.Messages {
		if message.Trace {
			texts = append(texts, message.Text)
		}
	}
	return texts
}
