package differential

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// Tally is how far a judge agrees with the server.
type Tally struct {
	Kinds map[string]Counts
	// Misses are the refusals that the judge did not foresee, by the kind and the name of the changed field.
	Misses map[string][]string
}

// Counts are of mutants.
type Counts struct {
	Accepted, FalseAlarms int
	// ByDecoding are refused for a wrong type or an unknown field, and ByRule for any other reason.
	ByDecoding, ByRule Share
}

// Share is how many mutants the server refused, and how many of those the judge did too.
type Share struct{ Refused, Caught int }

func (s Share) plus(other Share) Share {
	return Share{s.Refused + other.Refused, s.Caught + other.Caught}
}

func (s Share) percent() float64 { return 100 * float64(s.Caught) / float64(max(1, s.Refused)) }

func (s Share) String() string {
	return fmt.Sprintf("%d of %d (%.1f%%)", s.Caught, s.Refused, s.percent())
}

// Total adds up all kinds.
func (t Tally) Total() (total Counts) {
	for _, counts := range t.Kinds {
		total.Accepted += counts.Accepted
		total.FalseAlarms += counts.FalseAlarms
		total.ByDecoding = total.ByDecoding.plus(counts.ByDecoding)
		total.ByRule = total.ByRule.plus(counts.ByRule)
	}
	return total
}

// Require logs the tally. It fails the test unless the server refused enough mutants and the judge caught enough,
// both of all and of those refused for a rule.
func (t Tally) Require(test testing.TB, refused int, percentCaught float64) {
	test.Helper()
	test.Log("\n" + t.String())
	total := t.Total()
	all := total.ByDecoding.plus(total.ByRule)
	if all.Refused < refused || min(all.percent(), total.ByRule.percent()) < percentCaught {
		test.Errorf("caught %s, and %s for a rule; want %g%% of at least %d", all, total.ByRule, percentCaught, refused)
	}
}

// String is a table by kind, and then one example of each kind of miss.
func (t Tally) String() string {
	var text strings.Builder
	const columns = "%-34s %8v %12v %22v %22v %22v\n"
	row := func(name string, c Counts) {
		fmt.Fprintf(&text, columns, name, c.Accepted, c.FalseAlarms, c.ByRule, c.ByDecoding, c.ByRule.plus(c.ByDecoding))
	}
	fmt.Fprintf(&text, columns, "", "accepted", "false alarms", "caught: rules", "caught: decoding", "caught: all")
	for _, kind := range slices.Sorted(maps.Keys(t.Kinds)) {
		row(kind, t.Kinds[kind])
	}
	row("all", t.Total())
	for _, field := range slices.Sorted(maps.Keys(t.Misses)) {
		fmt.Fprintf(&text, "missed %d at %s, such as\n    %s\n", len(t.Misses[field]), field, t.Misses[field][0])
	}
	return text.String()
}
