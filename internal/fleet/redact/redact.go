// Package redact keeps the values of Secrets out of what Pkl says about a fleet.
//
// A leaf that fails has no render to tell which values are secret, so the sources are asked. They fall into
// units, which refer to each other by name. An error that arises only in units with no link to a secret stays
// whole. Of any other, only the words that are known to be public are kept.
package redact

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"fleetgen/evaluator"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/sources"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/secret"
)

// notice ends the hint of a problem from which something was taken.
const notice = "Secrets may be involved; --show-secrets shows the source line and the values."

// Redactor reads nothing until it is first asked. It is safe for concurrent use, and a nil one hides nothing.
type Redactor struct {
	fleet   *tree.Fleet
	options evaluator.Options
	isUsers func(file string) bool

	mutex      sync.Mutex
	index      *sources.Index
	files      map[string]*file
	flows      map[string]*flow
	properties secret.Vocabulary
}

// New returns a redactor for one render. isUsers is false for the files of the vendored templates.
func New(fleet *tree.Fleet, options evaluator.Options, isUsers func(file string) bool) *Redactor {
	return &Redactor{fleet: fleet, options: options, isUsers: isUsers}
}

// survey follows the secrets of every leaf, selected or not: a shared layer may hold another leaf's.
func (r *Redactor) survey() {
	if r.index != nil {
		return
	}
	r.index, r.files, r.flows = sources.New(r.fleet), map[string]*file{}, map[string]*flow{}
	for name, value := range r.options.Properties {
		r.properties.AddWords(name)
		r.properties.Withhold(value)
	}
	for _, leaf := range r.fleet.Leaves {
		for _, module := range leaf.Modules {
			r.flowOf(module)
		}
	}
}

// Indented lines are excerpts of a document that failed to parse.
var excerpt = regexp.MustCompile(`(?m)\n(?: {2,}|\t).*`)

// Message returns what may be shown of an error or a warning that arose at frames while a module was evaluated.
func (r *Redactor) Message(module string, frames []evaluator.Frame, text string) string {
	known, isClear := r.judge(module, frames, "")
	if isClear {
		return text
	}
	return secret.Filter(excerpt.ReplaceAllString(text, ""), known...)
}

// Trace returns what may be shown of a trace(): all of it or nothing, since it is a value.
func (r *Redactor) Trace(module string, at evaluator.Frame, text string) string {
	if _, isClear := r.judge(module, []evaluator.Frame{at}, "trace"); isClear {
		return text
	}
	return secret.Hidden
}

// judge tells whether the frames certainly have nothing to do with a secret, and if they may, what is public.
// A frame without a line stands for the units of its file that use the name caller, or for all of them.
func (r *Redactor) judge(
	module string, frames []evaluator.Frame, caller string,
) (known []*secret.Vocabulary, isClear bool) {
	if r == nil {
		return nil, true
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.survey()
	if module == "" { // the whole run failed, as when a PklProject does
		for _, frame := range frames {
			if frame.File != "" && r.isUsers(frame.File) {
				module = frame.File // the outermost
			}
		}
	}
	flow := r.flowOf(module)
	placed, doubtful := false, false
	for i, frame := range frames {
		if frame.File == "" || !r.isUsers(frame.File) {
			continue
		}
		units := r.fileAt(frame.File).unitsAt(frame.Line, caller)
		if i == 0 && onlyImports(units) { // a module did not load, so no value is involved
			return nil, true
		}
		placed = placed || len(units) > 0
		doubtful = doubtful || slices.ContainsFunc(units, func(u *unit) bool { return u.secret || flow.linked[u] })
	}
	if !doubtful && (placed || len(flow.linked) == 0) {
		return nil, true
	}
	known = []*secret.Vocabulary{&r.properties}
	for _, f := range flow.files {
		known = append(known, f.vocabulary())
	}
	return known, false
}

// Sources returns the problems without the source lines that may spell out a secret.
func (r *Redactor) Sources(problems problem.List) problem.List {
	shown := slices.Clone(problems)
	for i, p := range shown {
		if r != nil && p.Source != "" && r.isSecretLine(p.File, p.Line) {
			p.Source = ""
			shown[i] = WithNotice(p)
		}
	}
	return shown
}

func (r *Redactor) isSecretLine(path string, line int) bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.survey()
	if r.files[path] == nil { // no leaf uses it, as when its name or its header is wrong
		r.flowOf(path)
	}
	units := r.fileAt(path).unitsAt(line, "")
	return !onlyImports(units) && slices.ContainsFunc(units, func(u *unit) bool { return u.secret })
}

// WithNotice tells the reader of a problem that something was taken from it.
func WithNotice(p problem.Problem) problem.Problem {
	if !strings.HasSuffix(p.Hint, notice) {
		p.Hint = strings.TrimSpace(p.Hint + "\n" + notice)
	}
	return p
}
