package report

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"fleetgen/internal/review/digest"
)

// Users' text only ever stands in code, where neither GitHub nor GitLab reads markup, mentions or commands.

const (
	maxCommentBytes = 59_000 // with the closing line under 60,000; GitHub allows 65,536 characters
	maxSummaryBytes = 10_000
	maxGroupBytes   = 20_000 // so that one huge change does not crowd out the others
	maxSpanWidth    = 500
	maxFencedWidth  = 1_000
)

// DiffMarkdown formats a comparison as a pull-request comment.
func DiffMarkdown(c Comparison) string {
	r := newPresentation(c)
	var text strings.Builder
	text.WriteString("**" + r.headline(codeSpan) + "**\n")
	summary := r.summary(codeSpan)
	if len(summary) > 0 {
		text.WriteString("\n")
	}
	for i, line := range summary {
		if text.Len() > maxSummaryBytes {
			text.WriteString("- … " + amount(len(summary)-i, "more line", "more lines") + "\n")
			break
		}
		text.WriteString("- " + line + "\n")
	}

	var omitted []string
	open := func(name, noun string, lines []string) {
		if len(lines) == 0 {
			return
		}
		block, cut := fenced("\n### "+name+"\n\n", lines, "", maxCommentBytes-text.Len())
		text.WriteString(block)
		if cut > 0 {
			omitted = append(omitted, amount(cut, "line", "lines")+" of "+noun)
		}
	}
	collapsed := func(name, noun string, groups []digest.Group) {
		cutLines := 0
		for i, g := range groups {
			title := html.EscapeString(clip(Plain(r.title(g)), maxSpanWidth))
			opening := "\n<details><summary><code>" + title + "</code></summary>\n\n"
			if i == 0 {
				opening = "\n### " + name + "\n" + opening
			}
			room := maxCommentBytes - text.Len()
			if len(r.Changes)+len(r.Additions) > 1 {
				room = min(room, maxGroupBytes)
			}
			lines := slices.Concat([]string{r.heading(g)}, r.body(g), r.sample(g))
			block, cut := fenced(opening, lines, "\n</details>\n", room)
			if block == "" {
				objects := 0
				for _, rest := range groups[i:] {
					objects += rest.Objects
				}
				omitted = append(omitted, amount(objects, string(g.Action)+" object", string(g.Action)+" objects"))
				break
			}
			text.WriteString(block)
			cutLines += cut
		}
		if cutLines > 0 {
			omitted = append(omitted, amount(cutLines, "line", "lines")+" of "+noun)
		}
	}
	if r.Live != nil {
		for _, part := range r.liveSections() {
			open(part.name, part.name, part.lines)
		}
	} else {
		names := r.sections("Deletions")
		open("❌ New errors", "NEW ERRORS", r.errorLines())
		open("⚠️ Dangers", "DANGERS", r.listing(r.Dangers))
		open(names.deletions, "DELETIONS", r.listing(r.Deletions))
		open(unlistedHeading, "fates", r.unlistedFates())
		collapsed(names.changes, "changes", r.Changes)
		collapsed(names.additions, "additions", r.Additions)
	}
	if len(omitted) > 0 {
		fmt.Fprintf(&text, "\n**Left out to fit a comment:** %s. ", strings.Join(omitted, ", "))
		text.WriteString("For the rest use `--format text` or `--format json`.\n")
	}
	return text.String() + r.footnote()
}

// fenced puts as many lines as fit in room bytes into a code block, and counts the others.
// It returns no text if none fits.
func fenced(opening string, lines []string, closing string, room int) (block string, cut int) {
	var shown []string
	for _, line := range lines {
		// Long lines are wrapped, so that a cut need not lose all of one.
		sign := line[:1]
		lead := ""
		for chunk := range slices.Chunk([]rune(Plain(line)), maxFencedWidth) {
			shown = append(shown, lead+string(chunk))
			lead = sign + " ↪"
		}
	}
	const roomForCutLine = 50
	room -= len(opening) + len(closing) + roomForCutLine + len("diff\n\n")
	var body strings.Builder
	fence := "```"
	for i, line := range shown {
		longer := max(fence, ticksAround(line))
		if body.Len()+len(line)+1+2*len(longer) > room {
			cut = len(shown) - i
			break
		}
		fence = longer
		body.WriteString(line + "\n")
	}
	if body.Len() == 0 {
		return "", cut
	}
	if cut > 0 {
		body.WriteString("  … " + amount(cut, "more line", "more lines") + "\n")
	}
	return opening + fence + "diff\n" + body.String() + fence + "\n" + closing, cut
}

// ticksAround returns a run of backticks longer than any in text.
func ticksAround(text string) string {
	longest, run := 0, 0
	for _, r := range text {
		run++
		if r != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	return strings.Repeat("`", longest+1)
}

func codeSpan(text string) string {
	text = clip(Plain(text), maxSpanWidth)
	ticks := ticksAround(text)
	if text == "" || len(ticks) > 1 {
		text = " " + text + " "
	}
	return ticks + text + ticks
}
