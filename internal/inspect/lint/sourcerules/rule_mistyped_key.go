package sourcerules

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/inspect/lint/rulenames"
	"fleetgen/internal/pkl/edit"
	"fleetgen/internal/pkl/probe"
	"fleetgen/internal/pkl/syntax"
)

// mistypedKeys finds entries that are new on every leaf, beside an inherited key that is nearly theirs.
func mistypedKeys(probes *probeSet, set *moduleSet) func() []problem.Finding {
	var planted []watched
	for s := range set.sites {
		if s.Kind != syntax.Entry || !s.Named || len(s.module.ancestors) == 0 {
			continue
		}
		if s.inherits(s.sameKey) || !s.hasInheritedOwner() {
			continue
		}
		planted = append(planted, watched{s, probes.plant(s.module, func(p *observation) []edit.Edit {
			// A body's probe is evaluated one level out, where `super` can give the whole mapping.
			// Only keys of about the same length are worth sending.
			key := s.Key.In(s.module.text)
			near := `inherited.keys.toList().filter((it) -> it is String && (it.length - ` + key + `.length).abs <= 3)`
			answer := fmt.Sprintf(`if (inherited.containsKey(%s)) %s else %s`, key, p.say(no), p.sayWith(yes, near))
			inherited := superOf(s.steps[len(s.steps)-2], s.module.text)
			test := attempt(fmt.Sprintf(`let (inherited = %s) inherited is Mapping && %s`, inherited, answer), "true")
			return []edit.Edit{probe.OnBody(s.siblings(), test)}
		})})
	}
	return func() (findings []problem.Finding) {
		for _, w := range planted {
			if !w.only(yes) {
				continue
			}
			for _, inherited := range w.sortedWords() {
				// Who writes both keys knows that they are two.
				hasThatKey := func(other site) bool { return other.Name == inherited }
				if isSlip(w.Name, inherited) && !slices.ContainsFunc(w.module.sites, hasThatKey) {
					findings = append(findings, w.module.finding(rulenames.MistypedKey, w.Line,
						fmt.Sprintf("[%q] adds an entry beside the inherited [%q]", w.Name, inherited),
						fmt.Sprintf("To change that entry, write [%q].", inherited)))
					break
				}
			}
		}
		return findings
	}
}

// hasInheritedOwner reports whether the entry's mapping is one that superOf can name.
func (s site) hasInheritedOwner() bool {
	owner := s.steps[len(s.steps)-2]
	if owner.Kind == syntax.Predicate || isDefault(owner) || !s.isOneLine(owner.Key) {
		return false
	}
	return !slices.ContainsFunc(s.enclosing, func(member *syntax.Member) bool {
		return !member.Value.Empty() || member.Has("local")
	})
}

func (s site) sameKey(other site) bool {
	return other.Kind == syntax.Entry && other.Named && other.Name == s.Name
}

// isSlip is stricter than problem.Typo, which picks a candidate for a name known to be wrong.
// Here most near names are meant: worker-1 and worker-2, DB_HOST and DB_PORT, http and https.
func isSlip(typed, inherited string) bool {
	a, b := words(typed), words(inherited)
	if typed == inherited || digits(typed) != digits(inherited) {
		return false
	}
	if joined := strings.Join(a, ""); joined == strings.Join(b, "") {
		return !strings.HasSuffix(joined, "proxy") // programs disagree on the case of HTTP_PROXY
	}
	if len(a) != len(b) {
		return false
	}
	slips := 0
	for i := range a {
		if a[i] != b[i] {
			slips++
			if !isMisspelling(a[i], b[i]) {
				return false
			}
		}
	}
	return slips == 1
}

func words(key string) []string {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.FieldsFunc(strings.ToLower(key), isSeparator)
}

func digits(key string) string {
	return strings.Join(strings.FieldsFunc(key, func(r rune) bool { return !unicode.IsDigit(r) }), " ")
}

// isMisspelling accepts one slip within a word. Short words, and those that differ in their first
// or last letter, are too often both real.
func isMisspelling(typed, word string) bool {
	const (
		minSwapped    = 4
		minMiscounted = 5
		minMistyped   = 7
	)
	at := 0
	for at < min(len(typed), len(word)) && typed[at] == word[at] {
		at++
	}
	a, b := typed[at:], word[at:]
	switch {
	case at == 0:
		return false
	case a == "" || b == "":
		return len(b) == 1 && at >= minMiscounted
	case len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:]:
		return len(word) >= minSwapped
	case a[1:] == b || a == b[1:]:
		return len(word) >= minMiscounted
	}
	return len(a) > 1 && a[1:] == b[1:] && len(word) >= minMistyped
}
