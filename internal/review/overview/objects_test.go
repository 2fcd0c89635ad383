package overview

import (
	"strings"
	"testing"

	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
)

func TestNoBatchSplitsAnApp(t *testing.T) {
	cases := map[string]string{"": "", "a": "a", "abcde": "ab cd e", "aaabbc": "aaa bb c", "abbbc": "abbb c"}
	for apps, want := range cases {
		var leaves []render.Leaf
		for _, app := range apps {
			leaves = append(leaves, render.Leaf{ID: tree.ID{App: string(app)}})
		}
		var got strings.Builder
		for _, batch := range inWholeApps(leaves, 2) {
			for _, leaf := range batch {
				got.WriteString(leaf.App)
			}
			got.WriteString(" ")
		}
		if strings.TrimSpace(got.String()) != want {
			t.Errorf("%s: got %q, want %q", apps, got.String(), want)
		}
	}
}
