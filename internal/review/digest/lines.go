package digest

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff"
)

const contextLines = 2

var signs = map[udiff.OpKind]string{udiff.Delete: "-", udiff.Insert: "+", udiff.Equal: " "}

// lineDiff has no line numbers, so that the same edit to texts of different lengths is the same change.
func lineDiff(before, after string) []string {
	// A final newline that both lack, as Pkl's multi-line strings do, is no change.
	if before != "" && after != "" && !strings.HasSuffix(before, "\n") && !strings.HasSuffix(after, "\n") {
		before, after = before+"\n", after+"\n"
	}
	unified, err := udiff.ToUnifiedDiff("", "", before, udiff.Lines(before, after), contextLines)
	if err != nil {
		return append(Lines(before, "-"), Lines(after, "+")...)
	}
	var lines []string
	for i, hunk := range unified.Hunks {
		if i > 0 {
			lines = append(lines, "@…")
		}
		for _, line := range hunk.Lines {
			lines = appendLine(lines, signs[line.Kind], line.Content)
		}
	}
	return lines
}

// appendLine shows what the eye would miss: blanks at the end, invisible characters, a missing newline.
func appendLine(lines []string, sign, line string) []string {
	line, ended := strings.CutSuffix(line, "\n")
	if sign == " " {
		return append(lines, sign+line)
	}
	shown := []byte(sign)
	end := len(strings.TrimRight(line, " \t"))
	for i, r := range line {
		switch {
		case i >= end && r == ' ':
			shown = append(shown, "␣"...)
		case i >= end || r != '\t' && !unicode.IsPrint(r):
			shown = append(shown, strings.Trim(strconv.QuoteRune(r), "'")...)
		default:
			shown = append(shown, string(r)...)
		}
	}
	lines = append(lines, string(shown))
	if !ended {
		lines = append(lines, `\(no newline at the end)`)
	}
	return lines
}
