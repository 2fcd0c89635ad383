package sourcerules

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/pkl/edit"
	"fleetgen/internal/pkl/probe"
	"fleetgen/internal/pkl/syntax"
)

// catch takes a function, and gives the message of its error, or null.
const catch = `import("pkl:test").catchOrNull`

// A signal is what a probe can say.
type signal string

const (
	reached signal = "reached" // the body around the member was evaluated
	yes     signal = "yes"
	no      signal = "no"
)

// observation gathers, over all leaves, what the probe at one member says.
type observation struct {
	id    int
	owner *module
	heard map[signal]bool
	words map[string]bool // names that came with the signals; never values
}

// watched is a member, and what its probe says.
type watched struct {
	site
	*observation
}

func (p *observation) signalName(what signal) string { return fmt.Sprintf("%d %s", p.id, what) }

// say is a Pkl expression that sends a signal, and is true.
func (p *observation) say(what signal) string { return probe.Send(p.signalName(what)) }

// sayWith also sends the strings in a List.
func (p *observation) sayWith(what signal, list string) string {
	return probe.SendWords(p.signalName(what), list)
}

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
	probes []*observation
	edits  map[*module][]edit.Edit
}

func (s *probeSet) plant(m *module, edits func(*observation) []edit.Edit) *observation {
	p := &observation{id: len(s.probes), owner: m, heard: map[signal]bool{}, words: map[string]bool{}}
	s.probes = append(s.probes, p)
	s.edits[m] = append(s.edits[m], edits(p)...)
	return p
}

// run forgets what it heard from a module if the probes changed the output of a leaf that uses it.
func (s *probeSet) run(ctx context.Context, input *Input) error {
	texts, err := rewriteAll(s.edits)
	if err != nil {
		return err
	}
	same, err := input.try(ctx, texts, slices.Collect(maps.Keys(s.edits)), s.listen)
	if err != nil {
		return err
	}
	trusted := map[*module]bool{}
	var doubted []string
	for m := range s.edits {
		trusted[m] = same.covers(m)
		if !trusted[m] {
			doubted = append(doubted, problem.Path(m.path))
		}
	}
	for _, p := range s.probes {
		if !trusted[p.owner] {
			p.heard, p.words = nil, nil
		}
	}
	if len(doubted) > 0 {
		input.Fleet.Observer.Note(
			"not checking the overrides in %d of the modules, such as %s: watching them changes what a leaf renders",
			len(doubted), slices.Min(doubted))
	}
	return nil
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

func (s *probeSet) listen(traces []string) {
	for _, sent := range probe.Signals(traces) {
		number, what, _ := strings.Cut(sent.Name, " ")
		id, err := strconv.Atoi(number)
		if err != nil || id < 0 || id >= len(s.probes) {
			continue
		}
		s.probes[id].heard[signal(what)] = true
		for _, word := range sent.Words {
			if word != "" {
				s.probes[id].words[word] = true
			}
		}
	}
}
