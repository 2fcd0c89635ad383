// Package tmpl renders the strings of an ApplicationSet with a row of parameters, as Argo CD does, within limits.
package tmpl

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"fleetgen/internal/kube/manifest"
)

// Row is one set of parameters. Go templates see its Go types, so numbers are float64 (see Parameter)
// and a cluster's labels are a map[string]string. Rendering never changes a row.
type Row = map[string]any

// Engine renders the strings of one set. It is safe for concurrent use.
type Engine struct {
	golang       *goTemplates // nil in legacy mode
	singleBraces bool

	total      totals
	bracesUsed names
	unstable   names
}

// New reads goTemplate and goTemplateOptions from a set's spec, and sees whether it is written with single braces.
func New(spec manifest.Value) (*Engine, error) {
	e := &Engine{singleBraces: writtenWithSingleBraces(spec)}
	mode := manifest.At(spec, "goTemplate")
	useGo, isBool := mode.(bool)
	if mode != nil && !isBool {
		return nil, fmt.Errorf("goTemplate must be true or false, without quotes, not %q", fmt.Sprint(mode))
	}
	if useGo {
		missingKey, err := missingKeyOption(manifest.At(spec, "goTemplateOptions"))
		if err != nil {
			return nil, err
		}
		e.golang = &goTemplates{missingKey: missingKey, functions: functions()}
	}
	return e, nil
}

// Go reports whether the set has goTemplate: true.
func (e *Engine) Go() bool { return e.golang != nil }

// String renders one string, once: what a parameter holds is not rendered again.
func (e *Engine) String(text string, row Row) (string, error) {
	return e.render(text, row, e.newBudget(), false)
}

// SingleBraces returns the parameters that have been filled in from the spelling {name} so far, sorted.
func (e *Engine) SingleBraces() []string { return e.bracesUsed.sorted() }

// Unstable returns the functions, seen so far, whose results differ between runs, sorted.
func (e *Engine) Unstable() []string { return e.unstable.sorted() }

// render makes a missing key an error if strict is set, whatever the set's options are.
func (e *Engine) render(text string, row Row, spent *budget, strict bool) (string, error) {
	switch {
	case !strings.Contains(text, "{"):
		return text, nil
	case e.golang == nil:
		return e.legacy(text, row, spent)
	}
	return e.goTemplate(text, row, spent, strict)
}

// names is a set that is safe for concurrent use.
type names struct {
	lock sync.Mutex
	seen map[string]bool
}

func (n *names) add(name string) {
	n.lock.Lock()
	defer n.lock.Unlock()
	if n.seen == nil {
		n.seen = map[string]bool{}
	}
	n.seen[name] = true
}

func (n *names) sorted() []string {
	n.lock.Lock()
	defer n.lock.Unlock()
	return slices.Sorted(maps.Keys(n.seen))
}
