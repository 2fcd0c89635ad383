package overrides

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"fleetgen/evaluator"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/inspect/lint"
)

// trials evaluates edited copies of the sources, and holds the output against the real one.
type trials struct {
	options  evaluator.Options
	baseline map[string]map[string][]byte // by module and file name
}

func newTrials(input *lint.Input) *trials {
	t := &trials{options: input.Options.Evaluator, baseline: map[string]map[string][]byte{}}
	t.options.Project = render.NearestProject(input.Fleet.Dir, t.options.Root)
	for _, leaf := range input.Render.Leaves {
		for _, file := range leaf.Files {
			if t.baseline[file.Module] == nil {
				t.baseline[file.Module] = map[string][]byte{}
			}
			t.baseline[file.Module][file.Path] = file.Data
		}
	}
	return t
}

// unchanged holds the leaves' modules that rendered the same bytes in a trial.
type unchanged map[string]bool

func (u unchanged) covers(modules ...*module) bool {
	return !slices.ContainsFunc(modules, func(m *module) bool {
		return slices.ContainsFunc(m.users, func(user user) bool { return !u[user.module] })
	})
}

// run evaluates the users of some modules with texts in place of files. What Pkl says of a failure
// is dropped: it is about text that the user never wrote, and may quote values.
func (t *trials) run(ctx context.Context, texts map[string]string, edited []*module, listen func(evaluator.Message)) (unchanged, error) {
	leaves := map[string]bool{}
	for _, m := range edited {
		for _, user := range m.users {
			leaves[user.module] = true
		}
	}
	options := t.options
	options.Sources = texts
	same := unchanged{}
	var mutex sync.Mutex
	err := evaluator.Evaluate(ctx, options, slices.Sorted(maps.Keys(leaves)), func(result evaluator.Result) {
		mutex.Lock()
		defer mutex.Unlock()
		same[result.Module] = result.Err == nil && maps.EqualFunc(result.Files, t.baseline[result.Module], bytes.Equal)
		for _, message := range result.Messages {
			listen(message)
		}
	})
	if errors.Is(err, evaluator.ErrAborted) {
		err = ctx.Err()
	}
	return same, err
}

func ignore(evaluator.Message) {}
