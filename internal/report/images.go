package report

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/inspect/get/grid"
	"fleetgen/internal/inspect/images"
)

const (
	noImages         = "(no images)"
	maxNamedClusters = 2
)

// Images formats an inventory for a terminal, as apps by envs. If that is wider than columns, the envs go down.
func (s Style) Images(inventory images.Inventory, columns int) string {
	table := imageTable(inventory, Plain, oddMark)
	rows := envsAcross(table)
	if lineWidth(columnWidths(rows)) > columns {
		rows = envsDown(table)
	}
	var text strings.Builder
	for line := range strings.Lines(s.aligned(rows)) {
		text.WriteString(strings.TrimPrefix(line, gutter))
	}
	if legend := imagesLegend(inventory, oddMark); len(legend) > 0 {
		text.WriteString("\n" + s.faint(strings.Join(legend, "\n")) + "\n")
	}
	return text.String()
}

// ImagesMarkdown formats an inventory for a comment or a page.
func ImagesMarkdown(inventory images.Inventory) string {
	var rows [][]string
	for _, row := range imageTable(inventory, tableCode, markdownOddMark) {
		cells := []string{row.app, row.name}
		for _, lines := range row.envs {
			cells = append(cells, strings.Join(lines, "<br>"))
		}
		rows = append(rows, cells)
	}
	text := markdownTable(rows)
	for _, line := range imagesLegend(inventory, markdownOddMark) {
		text += "\n" + line + "\n"
	}
	return text
}

// imageRow is a row in words. Only an app's first row names it.
type imageRow struct {
	app, name string
	envs      [][]string // the lines of each env's cell
}

// imageTable starts with the headings. quote makes users' text safe for the format.
func imageTable(inventory images.Inventory, quote func(string) string, mark string) []imageRow {
	envs := inventory.Envs()
	table := []imageRow{{app: "app", name: "image"}}
	for _, env := range envs {
		table[0].envs = append(table[0].envs, []string{quote(env)})
	}
	for _, app := range inventory.Apps {
		first := len(table)
		for i, name := range shortNames(app.Rows) {
			row := imageRow{name: quote(name), envs: slices.Repeat([][]string{{noLeaf}}, len(envs))}
			short := shortVersions(app.Rows[i])
			for _, cells := range app.Rows[i].Envs() {
				column, _ := slices.BinarySearch(envs, cells[0].Leaf.Env)
				row.envs[column] = versionLines(app.Rows[i], cells, short, quote, mark)
			}
			table = append(table, row)
		}
		if len(app.Rows) == 0 {
			table = append(table, imageRow{name: noImages, envs: make([][]string, len(envs))})
		}
		table[first].app = quote(app.Name)
	}
	return table
}

// versionLines words one env: a line for each answer, the commonest first. Only a majority goes without its clusters.
func versionLines(
	row images.Row, env []grid.Cell, short map[string]string, quote func(string) string, mark string,
) (lines []string) {
	for _, group := range byVariant(env) {
		var versions, clusters []string
		for _, version := range row.Versions(group[0].Leaf) {
			versions = append(versions, quote(short[version]))
		}
		line := cmp.Or(strings.Join(versions, " + "), "(none)")
		if 2*len(group) <= len(env) {
			for _, cell := range group {
				clusters = append(clusters, quote(cell.Leaf.Cluster))
			}
			line += " in " + problem.Some(clusters, maxNamedClusters)
		}
		if group[0].Odd {
			line += " " + mark
		}
		lines = append(lines, line)
	}
	return lines
}

// shortNames gives the last part of each name, or the whole of those that it would not tell apart.
func shortNames(rows []images.Row) (names []string) {
	label := func(row images.Row, name string) string {
		if row.Kind == images.Chart {
			return name + " (chart)"
		}
		return name
	}
	counts := map[string]int{}
	for _, row := range rows {
		name := label(row, path.Base(row.Name))
		names = append(names, name)
		counts[name]++
	}
	for i, row := range rows {
		if counts[names[i]] > 1 {
			names[i] = label(row, row.Name)
		}
	}
	return names
}

// longHash matches a digest or a commit, and captures its start.
var longHash = regexp.MustCompile(`(?:sha\d+:)?([0-9a-f]{8})[0-9a-f]{24,}`)

// shortVersions cuts the hashes in a row's versions, unless two versions would then read the same.
func shortVersions(row images.Row) map[string]string {
	short := map[string]string{}
	counts := map[string]int{}
	for _, uses := range row.Uses {
		for _, use := range uses {
			if _, done := short[use.Version]; !done {
				short[use.Version] = cmp.Or(longHash.ReplaceAllString(use.Version, "$1…"), "(no version)")
				counts[short[use.Version]]++
			}
		}
	}
	for version, text := range short {
		if counts[text] > 1 {
			short[version] = version
		}
	}
	return short
}

func envsAcross(table []imageRow) (rows [][]string) {
	for _, row := range table {
		lines := [][]string{make([]string, 2+len(row.envs))}
		lines[0][0], lines[0][1] = row.app, row.name
		for column, cell := range row.envs {
			for i, text := range cell {
				if i == len(lines) {
					lines = append(lines, make([]string, 2+len(row.envs)))
				}
				lines[i][2+column] = text
			}
		}
		rows = append(rows, lines...)
	}
	return rows
}

// envsDown gives the envs that agree one line.
func envsDown(table []imageRow) [][]string {
	headings := table[0]
	rows := [][]string{{headings.app, headings.name, "env", "version"}}
	for _, row := range table[1:] {
		first := len(rows)
		for column, cell := range row.envs {
			isSame := func(other []string) bool { return slices.Equal(other, cell) }
			if isSame([]string{noLeaf}) || slices.IndexFunc(row.envs, isSame) < column {
				continue
			}
			var envs []string
			for i, other := range row.envs {
				if isSame(other) {
					envs = append(envs, headings.envs[i][0])
				}
			}
			label := strings.Join(envs, ", ")
			if len(envs) > 1 && len(envs) == len(row.envs) {
				label = fmt.Sprintf("all %d", len(envs))
			}
			for _, text := range cell {
				rows = append(rows, []string{"", "", label, text})
				label = ""
			}
		}
		if len(rows) == first {
			rows = append(rows, make([]string, len(rows[0])))
		}
		rows[first][0], rows[first][1] = row.app, row.name
	}
	return rows
}

func imagesLegend(inventory images.Inventory, mark string) []string {
	var tables []grid.Table
	for _, app := range inventory.Apps {
		for _, row := range app.Rows {
			tables = append(tables, row.Table)
		}
	}
	lines := getLegend(tables, mark)
	if note := UnopenedCharts(inventory); note != "" {
		lines = append(lines, note)
	}
	return lines
}

// UnopenedCharts says that images may be missing from an inventory, if so.
func UnopenedCharts(inventory images.Inventory) string {
	if len(inventory.Unopened) == 0 {
		return ""
	}
	leaves := problem.Count(len(inventory.Unopened), "leaf", "leaves")
	return "Argo CD renders charts for " + leaves + "; --helm adds their images."
}
