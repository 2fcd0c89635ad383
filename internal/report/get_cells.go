package report

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/inspect/get/grid"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/secret"
	"fleetgen/internal/review/digest"
)

const (
	noLeaf       = "-"
	oddMark      = "*"
	maxCellWidth = 72 // a wider value goes below its table
)

// misreadable matches the strings that, unquoted, would pass for another type, a mark or a second column.
var misreadable = regexp.MustCompile(
	`^(?i:|-|~|null|true|false|[-+]?\.?\d[\d_]*\.?\d*(e[-+]?\d+)?)$|^[ ("\[{*]|[ *]$|  `,
)

func isUnprintable(r rune) bool { return !strconv.IsPrint(r) }

// cellText words a cell on one line. If that only refers to the value, below has the value's lines.
func cellText(cell grid.Cell) (text string, below []string) {
	switch {
	case cell.State == grid.Absent:
		return digest.Absent, nil
	case cell.State == grid.NoObject:
		return "(no object)", nil
	case cell.Masked && cell.Value == secret.Hidden:
		return fmt.Sprintf("(hidden %d)", cell.Variant), nil
	}
	word, isString := cell.Value.(string)
	text = word
	if !isString {
		text = Plain(compactJSON(cell.Value))
	} else if misreadable.MatchString(word) || strings.ContainsFunc(word, isUnprintable) {
		text = strconv.Quote(word)
	}
	multiline := strings.Contains(strings.TrimSuffix(word, "\n"), "\n")
	fits := width(text) <= maxCellWidth || diff.IsImage(word) // a table of references to images would say nothing
	if fits && !multiline && !cell.Masked {
		return text, nil
	}
	below = []string{text}
	if multiline || !isString {
		below = strings.Split(strings.TrimSuffix(string(manifest.AppendYAML(nil, cell.Value)), "\n"), "\n")
	}
	for i, line := range below {
		below[i] = Plain(line)
	}
	return fmt.Sprintf("(value %d)", cell.Variant), below
}

func compactJSON(value manifest.Value) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return fmt.Sprint(value)
	}
	return strings.TrimSuffix(text.String(), "\n")
}

// footnote is a value that does not fit in a cell.
type footnote struct {
	label string
	lines []string
}

// wordsOf words each variant of a table once.
func wordsOf(table grid.Table) (words map[int]string, footnotes []footnote) {
	words = map[int]string{}
	for _, cell := range table.Cells {
		if _, done := words[cell.Variant]; !done {
			text, below := cellText(cell)
			words[cell.Variant] = text
			if below != nil {
				footnotes = append(footnotes, footnote{text, below})
			}
		}
	}
	return words, footnotes
}

// gridOf lays a table out as envs by clusters, below a row of headings.
func gridOf(table grid.Table, heading func(string) string, word func(grid.Cell) string) [][]string {
	clusters := table.Clusters()
	rows := [][]string{{""}}
	for _, cluster := range clusters {
		rows[0] = append(rows[0], heading(cluster))
	}
	for _, env := range table.Envs() {
		row := slices.Repeat([]string{noLeaf}, 1+len(clusters))
		row[0] = heading(env[0].Leaf.Env)
		for _, cell := range env {
			column, _ := slices.BinarySearch(clusters, cell.Leaf.Cluster)
			row[1+column] = word(cell)
		}
		rows = append(rows, row)
	}
	return rows
}

// objectName adds the group only where two tables would otherwise have one title.
func objectName(table grid.Table, all []grid.Table) string {
	isNamesake := func(other grid.Table) bool { return other.Kind == table.Kind && other.Group != table.Group }
	if slices.ContainsFunc(all, isNamesake) {
		return table.Kind + "." + table.Group + "/" + table.Name
	}
	return table.Kind + "/" + table.Name
}

// getLegend explains the marks that the tables have.
func getLegend(tables []grid.Table, mark string) (lines []string) {
	odd, masked := 0, false
	for _, table := range tables {
		for _, cell := range table.Cells {
			masked = masked || cell.Masked
			if cell.Odd {
				odd++
			}
		}
	}
	if odd > 0 {
		cells := problem.Count(odd, "cell", "cells")
		lines = append(lines, fmt.Sprintf("%s differs from most clusters of its env (%s)", mark, cells))
	}
	if masked {
		lines = append(lines,
			"Secrets are hidden; within a table, equal numbers mean equal values. --show-secrets prints them.")
	}
	return lines
}
