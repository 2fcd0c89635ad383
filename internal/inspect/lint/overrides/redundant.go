package overrides

import (
	"fmt"
	"slices"
	"strings"

	"fleetgen/internal/pkl/syntax"
)

// plantRepeats compares each override with `super`, which is late-bound: on each leaf it is the
// value that the field would have without the override.
func plantRepeats(probes *probeSet, fleet *sources) (repeats []watched) {
	for _, s := range fleet.sites {
		// To spell out the default of a property that no layer sets is no repeat.
		if !s.overrides() || s.isCaptured() || s.Kind == syntax.Property && !s.inherits(s.mayBe) {
			continue
		}
		repeats = append(repeats, watched{s, probes.plant(s.module, func(p *probe) []syntax.Edit {
			// Pkl's == takes 1 for 1.0, and 1.gib for 1024.mib. Their texts differ.
			same := fmt.Sprintf(`own is String|Number|Boolean|DataSize|Duration|List && (let (other = %s) own == other && "\(own)" == "\(other)")`,
				superOf(s.Member, s.module.text))
			test := fmt.Sprintf(`%s(() -> if (%s) %s else %[4]s) == null || %[4]s`, catch, same, p.say(yes), p.say(no))
			return []syntax.Edit{{Span: s.Value, Before: " let (own = ", After: ") if (" + test + ") own else null;"}}
		})})
	}
	return repeats
}

// isCaptured reports whether the member's body mentions its bare name, which without the member may mean something else.
func (s site) isCaptured() bool {
	if s.Kind != syntax.Property {
		return false
	}
	scope := s
	for i := len(s.enclosing) - 1; i >= 0 && isGenerator(s.enclosing[i]); i-- {
		scope.Member, scope.enclosing = s.enclosing[i], s.enclosing[:i]
	}
	body := scope.siblings()
	tokens := syntax.Tokens(body.In(s.module.text))
	for i, token := range tokens {
		if token.Kind != syntax.Word || strings.Trim(token.Text, "`") != s.Name {
			continue
		}
		isAccess := i > 0 && tokens[i-1].Text == "." && (i < 2 || tokens[i-2].Text != ".")
		isKey := func(other site) bool {
			return other.Kind == syntax.Property && other.Key.Start == body.Start+token.Offset
		}
		if !isAccess && !slices.ContainsFunc(s.module.sites, isKey) {
			return true
		}
	}
	return false
}
