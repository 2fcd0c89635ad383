package digest

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fleetgen/internal/testenv/property"
)

func TestEveryItemCanBeReadBackFromItsGroup(t *testing.T) {
	names := rapid.SampledFrom([]string{"app", "env", "prod", "prod-eu", "eu", "chat"})
	words := rapid.SampledFrom([]string{"app", "env", "prod", "eu", "chat", "-", "-", "x", "{", "}", "{app}"})
	property.Check(t, func(t *rapid.T) {
		items := rapid.SliceOf(rapid.Custom(func(t *rapid.T) item {
			return item{
				owner: strings.Join(rapid.SliceOfN(names, 3, 3).Draw(t, "leaf"), "/"),
				texts: []string{strings.Join(rapid.SliceOfN(words, 1, 3).Draw(t, "text"), "")},
			}
		})).Draw(t, "items")
		var seen []int
		for _, m := range merge(items) {
			for _, i := range m.members {
				parts, _ := splitLeaf(items[i].owner)
				filled := strings.NewReplacer("{app}", parts[0], "{env}", parts[1], "{cluster}", parts[2]).Replace(m.texts[0])
				if want := items[i].texts[0]; m.texts[0] != want && (filled != want || len(m.members) == 1) {
					t.Fatalf("%q stands for %v", m.texts, items[i])
				}
			}
			seen = append(seen, m.members...)
		}
		if slices.Sort(seen); len(seen) != len(items) || len(slices.Compact(seen)) != len(items) {
			t.Fatalf("%d items became %v", len(items), seen)
		}
	})
}

func TestANameThatAllAppsShareStaysConcrete(t *testing.T) {
	got := merge(
		[]item{{owner: "login/dev/eu", texts: []string{"login-url"}}, {owner: "chat/dev/eu", texts: []string{"login-url"}}},
	)
	if len(got) != 1 || got[0].texts[0] != "login-url" {
		t.Errorf("got %v", got)
	}
}
