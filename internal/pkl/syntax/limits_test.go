package syntax

import (
	"runtime/debug"
	"strings"
	"testing"
)

func TestDeepNestingIsRefused(t *testing.T) {
	// Without a limit, each of these needs more than this stack, and the test dies.
	defer debug.SetMaxStack(debug.SetMaxStack(8 << 20))
	for _, opening := range []string{`"\(`, "(", "new { ", "new { a { ", "x[", "if (a) ", "(a) -> ", "b is List<"} {
		source := "a = " + strings.Repeat(opening, 50_000)
		if _, err := Parse(source); err == nil {
			t.Errorf("%q was accepted", opening)
		}
	}
}

func TestReadsNestOnlySoDeeply(t *testing.T) {
	source := strings.Repeat("read(", 2*maxNesting) + "a" + strings.Repeat(")", 2*maxNesting)
	if found := References(source, Tokens(source)); len(found) != maxNesting {
		t.Errorf("found %d reads", len(found))
	}
}
