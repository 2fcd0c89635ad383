package report

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"fleetgen/internal/inspect/get/grid"
)

const markdownOddMark = "⚠️"

// GetMarkdown formats tables for a comment or a page.
func GetMarkdown(tables []grid.Table) string {
	var blocks []string
	for _, table := range tables {
		title := "### " + codeSpan(table.App) + " " + codeSpan(objectName(table, tables))
		if table.Field != "" {
			title += " " + codeSpan(table.Field)
		}
		words, footnotes := wordsOf(table)
		rows := gridOf(table, tableCode, func(cell grid.Cell) string {
			if cell.Odd {
				return tableCode(words[cell.Variant]) + " " + markdownOddMark
			}
			return tableCode(words[cell.Variant])
		})
		blocks = append(blocks, title+"\n", markdownTable(rows))
		for _, note := range footnotes {
			body := strings.Join(note.lines, "\n")
			fence := max("```", ticksAround(body))
			blocks = append(blocks, codeSpan(note.label)+"\n", fence+"\n"+body+"\n"+fence+"\n")
		}
	}
	for _, line := range getLegend(tables, markdownOddMark) {
		blocks = append(blocks, line+"\n")
	}
	return strings.Join(blocks, "\n")
}

// markdownTable takes the first row for the headings.
func markdownTable(rows [][]string) string {
	var text strings.Builder
	for _, row := range slices.Insert(rows, 1, slices.Repeat([]string{"---"}, len(rows[0]))) {
		text.WriteString("| " + strings.Join(row, " | ") + " |\n")
	}
	return text.String()
}

// tableCode is codeSpan within a table, where a pipe ends the cell even in code,
// and renderers disagree on backslashes before an escaped one.
func tableCode(text string) string {
	if !strings.Contains(text, "|") {
		return codeSpan(text)
	}
	var code strings.Builder
	for _, r := range Plain(text) {
		if unicode.IsPunct(r) || unicode.IsSymbol(r) {
			fmt.Fprintf(&code, "&#%d;", r)
		} else {
			code.WriteRune(r)
		}
	}
	return "<code>" + code.String() + "</code>"
}
