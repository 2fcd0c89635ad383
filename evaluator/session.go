package evaluator

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"fleetgen/internal/base/child"

	"github.com/apple/pkl-go/pkl"
)

// batchURI is where Pkl locates the module and the expression that drive a batch.
const batchURI = "repl:"

// session is a worker's one Pkl evaluator. It is never closed or replaced: either can hang pkl-go.
type session struct {
	setup     setup
	evaluator pkl.Evaluator
	driver    *pkl.ModuleSource
	journal   *journal
	files     *files
}

func openSession(setup setup, journal *journal, charts chartReader) (*session, *Error) {
	// The parent keeps the time, since that limit is for each module.
	command, err := child.Wrap(child.Limits{Memory: setup.Limits.Memory}, setup.Pkl)
	if err != nil {
		return nil, &Error{Message: err.Error()}
	}
	s := &session{setup: setup, journal: journal, driver: newDriver(setup.Facts)}
	s.files = &files{limit: setup.Limits.FileBytes, journal: journal}
	s.files.alias.varying, s.files.alias.mark = setup.Varying, rand.Text()
	s.files.moveTo(setup.Root)
	sandbox := sandboxOptions(setup, s.files, charts)
	project := func(*pkl.EvaluatorOptions) {}
	if setup.Project != "" {
		project, err = loadProject(command, setup, sandbox)
		if err != nil {
			return nil, s.explain(err)
		}
	}
	s.evaluator, err = pkl.NewEvaluatorManagerWithCommand(command).NewEvaluator(context.Background(), sandbox, project)
	if err != nil || s.evaluator == nil {
		return nil, s.explain(err)
	}
	return s, nil
}

// evaluate sends one result for each module, unless it returns a fatal error.
func (s *session) evaluate(modules []string) (fatal *Error) {
	size := len(modules)
	for len(modules) > 0 {
		batch := modules[:min(size, len(modules))]
		results, err := s.request(batch)
		swallowed := s.journal.swallowedRefusal(err)
		if (err == nil || !isFatal(s.explain(err))) && s.files.alias.giveUp(results, err != nil || swallowed != nil) {
			s.journal.forget()
			continue
		}
		if swallowed != nil {
			return swallowed
		}
		if err == nil {
			s.report(results)
			modules, size = modules[len(results):], min(2*size, maxBatch)
			continue
		}
		failure := s.explain(err)
		if isFatal(failure) {
			return failure
		}
		// Pkl remembers the modules before the broken one, so asking again costs next to nothing.
		broken := s.journal.position()
		if fatal := s.evaluate(batch[:broken]); fatal != nil {
			return fatal
		}
		result := Result{Module: batch[broken], Messages: s.journal.takeMessages(batch[broken]), Err: failure}
		s.report([]Result{result})
		modules, size = modules[broken+1:], 1 // one mistake often breaks its neighbours too
	}
	return nil
}

func (s *session) report(results []Result) {
	s.journal.report(event{Results: results, RealPaths: !s.files.alias.inUse()})
}

func isFatal(failure *Error) bool {
	return failure.Message == pklStopped || failure.Guard == GuardMemory
}

// request evaluates the modules in one expression, or only the first few if their output is large.
// A trace() before each tells how far Pkl got.
func (s *session) request(modules []string) ([]Result, error) {
	calls := make([]string, len(modules))
	for i, module := range modules {
		uri := fileURI(s.files.alias.forPkl(module))
		calls[i] = fmt.Sprintf("() -> render(trace(%d), import(%s))", i, strconv.Quote(uri.String()))
	}
	s.journal.begin(modules)
	expression := "batch(List(" + strings.Join(calls, ",\n") + "))"
	raw, err := s.evaluator.EvaluateExpressionRaw(context.Background(), s.driver, expression)
	if err != nil {
		return nil, err
	}
	var outputs []pkl.Pair[*map[string][]byte, string]
	if err := pkl.Unmarshal(raw, &outputs); err != nil || len(outputs) == 0 || len(outputs) > len(modules) {
		return nil, errors.Join(errors.New("the reply was cut short or garbled"), err)
	}
	results := make([]Result, len(outputs))
	for i, output := range outputs {
		results[i] = Result{Module: modules[i], Facts: output.Second, Messages: s.journal.takeMessages(modules[i])}
		results[i].Err = s.checkOutput(output.First)
		if results[i].Err == nil {
			results[i].Files = *output.First
			results[i].Messages = append(results[i].Messages, s.journal.takeHeld(*output.First)...)
		}
	}
	return results, nil
}

func (s *session) checkOutput(files *map[string][]byte) *Error {
	if files == nil {
		return &Error{
			Message: "the module defines no `output.files`",
			Detail:  "Its root module must amend or extend a template that does.",
		}
	}
	var total int64
	for name, data := range *files {
		total += int64(len(name) + len(data))
	}
	if limit := s.setup.Limits.OutputBytes; total > limit {
		message := fmt.Sprintf("the output is %s, over the limit of %s", byteCount(total), byteCount(limit))
		return &Error{Message: message, Guard: GuardOutputBytes}
	}
	return nil
}

// explain turns what pkl-go returned into an Error. Only an EvalError leaves Pkl usable.
func (s *session) explain(err error) *Error {
	evalError, isPkls := errors.AsType[*pkl.EvalError](err)
	switch {
	case err == nil:
		return &Error{Message: pklStopped}
	case !isPkls:
		return &Error{Message: pklStopped, Detail: err.Error()}
	case strings.Contains(evalError.ErrorOutput, "java.lang.OutOfMemoryError"):
		return &Error{Guard: GuardMemory}
	}
	failure := parseError(evalError.ErrorOutput)
	if refusal := s.journal.refusalIn(evalError.ErrorOutput); refusal != nil {
		return &Error{Message: refusal.Message, Detail: refusal.Detail, Guard: refusal.Guard, Frames: failure.Frames}
	}
	explainSandbox(failure)
	explainProject(failure, s.setup)
	return failure
}
