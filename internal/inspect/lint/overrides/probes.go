package overrides

import (
	"context"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"fleetgen/evaluator"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/pkl/syntax"
)

const (
	probeMark = "fleetgen-probe "
	// catch takes a function, and gives the message of its error, or null.
	catch = `import("pkl:test").catchOrNull`
)

// A signal is what a probe can say.
type signal string

const (
	reached signal = "reached" // the body around the member was evaluated
	yes     signal = "yes"
	no      signal = "no"
)

// probe gathers, over all leaves, what the code planted at one member says.
type probe struct {
	id    int
	heard map[signal]bool
	words map[string]bool // names that came with the signals; never values
}

// say is a Pkl expression that sends a signal, and is true.
func (p *probe) say(what signal) string {
	return fmt.Sprintf(`(trace("%s%d %s") != "")`, probeMark, p.id, what)
}

// sayWith also sends the strings in a List.
func (p *probe) sayWith(what signal, list string) string {
	return fmt.Sprintf(`(trace("%s%d %s " + %s.filterIsInstance("".getClass()).map((it) -> it.base64).join(" ")) != "")`,
		probeMark, p.id, what, list)
}

// only reports whether the probe gave one answer, and never the other.
func (p *probe) only(answer signal) bool { return p.heard[answer] && p.heard[yes] != p.heard[no] }

func (p *probe) sortedWords() []string { return slices.Sorted(maps.Keys(p.words)) }

// generator makes a member that defines nothing, and evaluates condition when its body is.
func generator(condition string) string { return "; when (" + condition + ") {}; " }

// atEnd evaluates condition when a body is.
func atEnd(body syntax.Body, condition string) syntax.Edit {
	return syntax.Edit{Span: syntax.Span{Start: body.End - 1, End: body.End}, Before: generator(condition)}
}

// superOf is what a property or an entry would be without member.
func superOf(member *syntax.Member, source string) string {
	if member.Kind == syntax.Entry {
		return "super[" + member.Key.In(source) + "]"
	}
	return "super." + member.Key.In(source)
}

// probeSet is the instrumented copy of the sources.
type probeSet struct {
	probes []*probe
	owners []*module // of each probe
	edits  map[*module][]syntax.Edit
}

func (s *probeSet) plant(m *module, edits func(*probe) []syntax.Edit) *probe {
	p := &probe{id: len(s.probes), heard: map[signal]bool{}, words: map[string]bool{}}
	if s.edits == nil {
		s.edits = map[*module][]syntax.Edit{}
	}
	s.probes, s.owners, s.edits[m] = append(s.probes, p), append(s.owners, m), append(s.edits[m], edits(p)...)
	return p
}

// run forgets what it heard from a module if the probes changed the output of a leaf that uses it.
func (s *probeSet) run(ctx context.Context, trials *trials) error {
	texts, err := rewriteAll(s.edits)
	if err != nil {
		return err
	}
	same, err := trials.run(ctx, texts, slices.Collect(maps.Keys(s.edits)), s.listen)
	if err != nil {
		return err
	}
	trusted := map[*module]bool{}
	var doubted []string
	for m := range s.edits {
		if trusted[m] = same.covers(m); !trusted[m] {
			doubted = append(doubted, problem.Path(m.path))
		}
	}
	for i, p := range s.probes {
		if !trusted[s.owners[i]] {
			p.heard, p.words = nil, nil
		}
	}
	if len(doubted) > 0 && trials.options.Notify != nil {
		trials.options.Notify(fmt.Sprintf("not checking the overrides in %d of the modules, such as %s: watching them changes what a leaf renders",
			len(doubted), slices.Min(doubted)))
	}
	return nil
}

func rewriteAll(edits map[*module][]syntax.Edit) (map[string]string, error) {
	texts := make(map[string]string, len(edits))
	for m, list := range edits {
		var err error
		if texts[m.path], err = syntax.Rewrite(m.text, list); err != nil {
			return nil, fmt.Errorf("cannot check %s: %w", problem.Path(m.path), err)
		}
	}
	return texts, nil
}

// listen reads a trace, which is the expression's source and then its value.
func (s *probeSet) listen(message evaluator.Message) {
	start := strings.LastIndex(message.Text, probeMark)
	if !message.Trace || start < 0 {
		return
	}
	fields := strings.Fields(strings.TrimSuffix(message.Text[start+len(probeMark):], `"`))
	if len(fields) < 2 {
		return
	}
	id, err := strconv.Atoi(fields[0])
	if err != nil || id < 0 || id >= len(s.probes) {
		return
	}
	s.probes[id].heard[signal(fields[1])] = true
	for _, encoded := range fields[2:] {
		if word, err := base64.StdEncoding.DecodeString(encoded); err == nil {
			s.probes[id].words[string(word)] = true
		}
	}
}
