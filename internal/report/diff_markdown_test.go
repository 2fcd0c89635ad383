package report

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
	"pgregory.net/rapid"

	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/testenv/property"
)

// checkComment fails unless a comment fits, is closed, and has the word USER only in code.
func checkComment(t rapid.TB, comment string) {
	t.Helper()
	if len(comment) >= 60_000 {
		t.Fatalf("%d bytes", len(comment))
	}
	var page strings.Builder
	parser := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
	if err := parser.Convert([]byte(comment+"\nfooter\n"), &page); err != nil {
		t.Fatal(err)
	}
	prose := regexp.MustCompile(`<code[^>]*>[^<]*</code>`).ReplaceAllString(page.String(), "")
	if strings.Contains(prose, "USER") || strings.Contains(prose, "<code") || strings.Contains(comment, "\n/") {
		t.Fatalf("text got out of code:\n%s", clip(prose, 2000))
	}
	if strings.Count(prose, "<details>") != strings.Count(prose, "</details>") ||
		!strings.HasSuffix(prose, "<p>footer</p>\n") {
		t.Fatalf("left open:\n%s", clip(prose, 2000))
	}
}

func TestUsersTextStaysText(t *testing.T) {
	pieces := rapid.SampledFrom(
		[]string{"`", "```", "~~~", "|", "\n", "\r", "\n\n", " ", "\\", "**", "</code>", "</details>", "<!--", "@USER", "#1",
			"\n/close", "[USER](x)", "\x1b[2J", "\u202e", "\xff", "&lt;"},
	)
	property.Check(t, func(t *rapid.T) {
		text := func() string {
			some := rapid.SliceOfN(pieces, 0, 3)
			return strings.Join(some.Draw(t, "before"), "") + "USER" + strings.Join(some.Draw(t, "after"), "")
		}
		owners := []string{text(), text()}
		c := Comparison{
			Against: text(),
			Notes:   []string{text()},
			Result:  &diff.Result{Owners: owners, AddedOwners: owners[:1], RemovedOwners: owners[1:]},
		}
		for _, action := range []diff.Action{diff.Added, diff.Removed, diff.Changed} {
			object := diff.Object{
				Owner:  owners[0],
				Action: action,
				Note:   text(),
				ID:     manifest.ID{Kind: text(), Name: text()},
				Value:  map[string]any{text(): text()},
			}
			if action == diff.Changed {
				object.Fields = []diff.Field{
					{Path: at(text()), Action: action, Old: text(), New: text(), Note: text()},
					{Path: at(text()), Action: diff.Added, New: text(), Dangers: []diff.Danger{{Message: text()}}},
				}
			}
			c.Objects = append(c.Objects, object)
		}
		checkComment(t, DiffMarkdown(c))
		if plain := (Style{}).Diff(
			c,
		); strings.ContainsFunc(
			plain,
			func(r rune) bool { return r != '\n' && unicode.IsControl(r) || r == '\u202e' },
		) {
			t.Fatalf("a terminal would obey %q", plain)
		}
	})
}

func TestAHugeCommentIsCutCleanly(t *testing.T) {
	distinct := func(action diff.Action) Comparison {
		return everyLeaf(func(_ string, serial int) diff.Object {
			return diff.Object{Action: action, ID: manifest.ID{Kind: "USER", Name: fmt.Sprint("é```", serial)}}
		})
	}
	for want, c := range map[string]Comparison{
		"changed objects":    distinct(diff.Changed),
		"added objects":      distinct(diff.Added),
		"lines of DELETIONS": distinct(diff.Removed),
		"lines of changes":   oneField(diff.Field{Action: diff.Added, New: strings.Repeat("USER ``` é\n", 20_000)}),
		"↪":                  oneField(diff.Field{Action: diff.Added, New: strings.Repeat("`", 200_000)}),
	} {
		comment := DiffMarkdown(c)
		checkComment(t, comment)
		wantIn(t, comment, "Left out to fit a comment", want)
	}
}
