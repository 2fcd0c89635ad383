package lint

import (
	"slices"
	"testing"

	"fleetgen/internal/base/problem"
)

func TestLeavesAreInTheFleetsOrder(t *testing.T) {
	want := []string{"chat/prod/eu", "chat/prod-2/eu", "chat-admin/prod/eu"}
	findings := problem.Merge([]problem.Finding{{Problem: problem.Problem{Leaves: want}}})
	sortFindings(findings)
	if got := findings[0].Leaves; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
