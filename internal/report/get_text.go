package report

import (
	"fmt"
	"slices"
	"strings"

	"fleetgen/internal/inspect/get/grid"
)

// Get formats tables for a terminal. One that is wider than columns is listed by env and value instead.
func (s Style) Get(tables []grid.Table, columns int) string {
	var blocks []string
	for _, table := range tables {
		words, footnotes := wordsOf(table)
		word := func(cell grid.Cell) string {
			if cell.Odd {
				return words[cell.Variant] + " " + oddMark
			}
			return words[cell.Variant]
		}
		rows := gridOf(table, Plain, word)
		if lineWidth(columnWidths(rows)) > columns {
			rows = listOf(table, word, columns)
		}
		title := strings.TrimSpace(table.App + "  " + objectName(table, tables) + "  " + table.Field)
		text := s.bold(Plain(title)) + "\n" + s.aligned(rows)
		for _, note := range footnotes {
			text += "  " + note.label + "\n    " + strings.Join(note.lines, "\n    ") + "\n"
		}
		blocks = append(blocks, text)
	}
	if legend := getLegend(tables, oddMark); len(legend) > 0 {
		blocks = append(blocks, s.faint(strings.Join(legend, "\n"))+"\n")
	}
	return strings.Join(blocks, "\n")
}

const gutter = "  "

func columnWidths(rows [][]string) []int {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, text := range row {
			widths[i] = max(widths[i], width(text))
		}
	}
	return widths
}

func lineWidth(widths []int) (sum int) {
	for _, column := range widths {
		sum += len(gutter) + column
	}
	return sum
}

func (s Style) aligned(rows [][]string) string {
	var text strings.Builder
	widths := columnWidths(rows)
	for _, row := range rows {
		line := ""
		for i, cell := range row {
			padding := strings.Repeat(" ", widths[i]-width(cell))
			if strings.HasSuffix(cell, " "+oddMark) {
				cell = s.yellow(cell)
			}
			line += gutter + cell + padding
		}
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}

// listOf gives rows of env, value and clusters, with each env's commonest value first.
func listOf(table grid.Table, word func(grid.Cell) string, columns int) (rows [][]string) {
	if first := table.Cells[0]; len(table.Cells) > 1 &&
		!slices.ContainsFunc(table.Cells, func(cell grid.Cell) bool { return cell.Variant != first.Variant }) {
		return [][]string{{word(first), fmt.Sprintf("all %d leaves", len(table.Cells))}}
	}
	var places [][]string
	for _, env := range table.Envs() {
		name := Plain(env[0].Leaf.Env)
		hasOdd := slices.ContainsFunc(env, func(cell grid.Cell) bool { return cell.Odd })
		for _, group := range byVariant(env) {
			var clusters []string
			switch {
			case len(group) == len(env) && len(env) > maxNamedUsual:
				clusters = []string{fmt.Sprintf("all %d clusters", len(env))}
			case hasOdd && !group[0].Odd && len(group) > maxNamedUsual:
				clusters = []string{fmt.Sprintf("%d of %d clusters", len(group), len(env))}
			default:
				for _, cell := range group {
					clusters = append(clusters, Plain(cell.Leaf.Cluster))
				}
			}
			rows = append(rows, []string{name, word(group[0]), ""})
			places = append(places, clusters)
			name = "" // only an env's first row names it
		}
	}
	room := max(minPlacesWidth, columns-lineWidth(columnWidths(rows)))
	var wrapped [][]string
	for i, row := range rows {
		row[2] = places[i][0]
		for _, cluster := range places[i][1:] {
			row[2] += ","
			if width(row[2]+" "+cluster+",") > room {
				wrapped = append(wrapped, row)
				row = []string{"", "", cluster}
			} else {
				row[2] += " " + cluster
			}
		}
		wrapped = append(wrapped, row)
	}
	return wrapped
}

const (
	maxNamedUsual  = 2 // a larger majority is counted, as the odd ones are named
	minPlacesWidth = 30
)

func byVariant(cells []grid.Cell) (groups [][]grid.Cell) {
	for _, cell := range cells {
		i := slices.IndexFunc(groups, func(group []grid.Cell) bool { return group[0].Variant == cell.Variant })
		if i < 0 {
			i = len(groups)
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], cell)
	}
	slices.SortStableFunc(groups, func(a, b []grid.Cell) int { return len(b) - len(a) })
	return groups
}
