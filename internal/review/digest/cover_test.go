package digest

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fleetgen/internal/testenv/property"
)

func grid(apps, clusters int) []string {
	var leaves []string
	for app := range apps {
		for _, env := range []string{"dev", "prod"} {
			for cluster := range clusters {
				leaves = append(leaves, fmt.Sprintf("a%d/%s/c%d", app, env, cluster))
			}
		}
	}
	return leaves
}

func TestSummarise(t *testing.T) {
	all := grid(75, 10)
	for _, test := range []struct{ match, skip, want string }{
		{`.`, `^$`, "all 1,500 leaves"},
		{`^a1/prod/`, `^$`, "a1/prod/* (10 clusters)"},
		{`/prod/c1`, `^$`, "*/prod/c1 (75 apps)"},
		{`/prod/`, `^$`, "*/prod/* (750 leaves)"},
		{`^a1/dev/c[12]`, `^$`, "a1/dev/c1, a1/dev/c2"},
		{`^a[12]/dev/`, `^$`, "a1/dev/*, a2/dev/* (20 leaves)"},
		{`.`, `^a1/`, "all except a1/*/* (1,480 leaves)"},
		{`^a1/`, `dev/c3`, "a1/*/* except a1/dev/c3 (19 leaves)"},
		{`^a[1-6]/dev/c1`, `^$`, "a1/dev/c1, a2/dev/c1, a3/dev/c1, a4/dev/c1 and 2 more (6 leaves)"},
	} {
		match, skip := regexp.MustCompile(test.match), regexp.MustCompile(test.skip)
		owners := slices.DeleteFunc(
			slices.Clone(all),
			func(leaf string) bool { return !match.MatchString(leaf) || skip.MatchString(leaf) },
		)
		if got := NewSummariser(all, "leaves").Summarise(owners); got != test.want {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
	if got := NewSummariser(
		[]string{"a", "b", "c"},
		"Applications",
	).Summarise([]string{"c", "a"}); got != "a, c" &&
		got != "all except b (2 Applications)" {
		t.Errorf("plain names: got %q", got)
	}
}

func TestASummaryReadsBackAsItsOwners(t *testing.T) {
	form := regexp.MustCompile(`^(.*?)(?: except (.*?))?(?: and (\d+) more)?(?: \(\d+ \w+\))?$`)
	matches := func(terms, leaf string) bool {
		return strings.HasPrefix(terms, "all") || slices.ContainsFunc(strings.Split(terms, ", "), func(term string) bool {
			ok, _ := path.Match(term, leaf)
			return ok
		})
	}
	property.Check(t, func(t *rapid.T) {
		var all, owners []string
		share := rapid.IntRange(1, 9).Draw(t, "share")
		for _, leaf := range grid(3, 3) {
			if rapid.IntRange(0, 5).Draw(t, "exists") < 5 {
				all = append(all, leaf)
				if rapid.IntRange(0, 9).Draw(t, "touched") < share {
					owners = append(owners, leaf)
				}
			}
		}
		text := NewSummariser(all, "leaves").Summarise(owners)
		parts := form.FindStringSubmatch(text)
		missing := 0
		for _, leaf := range all {
			named, touched := matches(parts[1], leaf) && !matches(parts[2], leaf), slices.Contains(owners, leaf)
			if named && !touched {
				t.Fatalf("%q takes in %s", text, leaf)
			}
			if touched && !named {
				missing++
			}
		}
		if (missing > 0 || parts[3] != "") && parts[3] != fmt.Sprint(missing) {
			t.Fatalf("%q leaves out %d", text, missing)
		}
	})
}
