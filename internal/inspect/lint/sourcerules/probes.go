package sourcerules

import (
	"context"
	"encoding/base64"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"fleetgen/internal/base/cache"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/pkl/edit"
	"fleetgen/internal/pkl/probe"
	"fleetgen/internal/pkl/syntax"
)

// attempt is a Pkl expression that evaluates another, and is true. If that fails, it evaluates onError.
func attempt(expression, onError string) string {
	return fmt.Sprintf(`(import("pkl:test").catchOrNull(() -> %s) == null || %s)`, expression, onError)
}

// A signal is what a probe can say.
type signal string

const (
	reached  signal = "reached" // the body around the member was evaluated
	begun    signal = "begun"   // the probe is at work until its next signal
	yes      signal = "yes"
	no       signal = "no"
	compared signal = "compared" // an image tag was compared with a leaf's images
)

// observation gathers, over all leaves, what the probe at one member says.
type observation struct {
	id    string
	owner *module
	heard map[signal]bool
	words map[string]bool // names that came with the signals; never values

	wantsImages bool // those of each leaf that reaches it, as words

	variable string   // that the probe watches, if any
	cutOff   []string // the variables that only the probe reads, once it has begun
}

// watched is a member, and what its probe says.
type watched struct {
	site
	*observation
}

func (p *observation) signalName(what signal) string { return p.id + " " + string(what) }

// say is a Pkl expression that sends a signal, and is true.
func (p *observation) say(what signal) string { return probe.Send(p.signalName(what)) }

// sayWith also sends the strings in a List.
func (p *observation) sayWith(what signal, list string) string {
	return probe.SendWords(p.signalName(what), list)
}

// answer says yes if a condition holds, and no if it does not or fails.
func (p *observation) answer(condition string) string {
	return attempt(fmt.Sprintf("if (%s) %s else %s", condition, p.say(yes), p.say(no)), p.say(no))
}

// onEvaluation says yes when the value of a property or an entry is evaluated.
func (p *observation) onEvaluation(member *syntax.Member) edit.Edit {
	if member.Value.Empty() {
		return probe.OnBody(member.Bodies[0], p.say(yes))
	}
	return probe.OnEvaluation(member.Value, p.signalName(yes))
}

// trusted reports whether the probe's silence means anything.
func (p *observation) trusted() bool { return p.heard != nil }

// only reports whether the probe gave one answer, and never the other.
func (p *observation) only(answer signal) bool { return p.heard[answer] && p.heard[yes] != p.heard[no] }

func (p *observation) sortedWords() []string { return slices.Sorted(maps.Keys(p.words)) }

// superOf is what a property or an entry would be without member.
func superOf(member *syntax.Member, source string) string {
	if member.Kind == syntax.Entry {
		return "super[" + member.Key.In(source) + "]"
	}
	return "super." + member.Key.In(source)
}

// probeSet is the instrumented copy of the sources.
type probeSet struct {
	root   string                  // the fleet's directory
	probes map[string]*observation // by id
	edits  map[*module][]edit.Edit
	facts  string // what else to evaluate on each leaf, as in [fleet.Trial]

	wantsImages bool // some probe does
	soleReaders map[*module][]soleReader
}

func (s *probeSet) plant(m *module, edits func(*observation) []edit.Edit) *observation {
	// An id owes nothing to other modules, so that an edit leaves their probed texts, and so their cached results, alone.
	path, _ := filepath.Rel(s.root, m.path) // both are absolute
	digest := cache.KeyOf(path, strconv.Itoa(len(s.edits[m])))
	id := base64.RawURLEncoding.EncodeToString(digest[:12])
	p := &observation{id: id, owner: m, heard: map[signal]bool{}, words: map[string]bool{}}
	s.probes[id] = p
	s.edits[m] = append(s.edits[m], edits(p)...)
	return p
}

// run forgets what it heard from a module if the probes changed the output of a leaf that uses it, and reports that.
func (s *probeSet) run(ctx context.Context, input *Input) ([]problem.Finding, error) {
	texts, err := rewriteAll(s.edits)
	if err != nil {
		return nil, err
	}
	probed := slices.Collect(maps.Keys(s.edits))
	trial := fleet.Trial{Sources: texts, Facts: s.facts}
	if s.wantsImages {
		trial.Facts = imagesAfter(s.facts)
	}
	same, err := input.try(ctx, trial, probed, s.listen)
	if err != nil {
		return nil, err
	}
	trusted := map[*module]bool{}
	for _, m := range probed {
		trusted[m] = same.covers(m)
	}
	for _, p := range s.probes {
		if !trusted[p.owner] {
			p.heard, p.words = nil, nil
		}
	}
	return disturbed(slices.DeleteFunc(probed, func(m *module) bool { return trusted[m] }), same), nil
}

func rewriteAll(edits map[*module][]edit.Edit) (map[string]string, error) {
	texts := make(map[string]string, len(edits))
	for m, list := range edits {
		var err error
		if texts[m.path], err = edit.Rewrite(m.text, list); err != nil {
			return nil, fmt.Errorf("cannot check %s: %w", problem.Path(m.path), err)
		}
	}
	return texts, nil
}

func (s *probeSet) listen(result fleet.TrialResult) {
	var atWork *observation
	images, hasImages := imagesIn(result.Facts)
	for _, sent := range probe.Signals(result.Traces()) {
		id, what, _ := strings.Cut(sent.Name, " ")
		p := s.probes[id]
		if p == nil {
			continue
		}
		switch {
		case signal(what) == begun:
			atWork = p
		case p == atWork:
			atWork = nil
		case atWork != nil && slices.Contains(atWork.cutOff, p.variable):
			continue
		}
		p.hear(signal(what), sent.Words)
		if p.wantsImages && hasImages {
			p.hear(compared, images)
		}
	}
}

func (p *observation) hear(what signal, words []string) {
	p.heard[what] = true
	for _, word := range words {
		if word != "" {
			p.words[word] = true
		}
	}
}
