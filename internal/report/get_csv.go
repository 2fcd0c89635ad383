package report

import (
	"encoding/csv"
	"encoding/json"
	"regexp"
	"strconv"
	"strings"

	"fleetgen/internal/inspect/get/grid"
	"fleetgen/internal/kube/manifest"
)

// GetCSV formats tables as one row for each cell, under headings that never vary.
func GetCSV(tables []grid.Table) (string, error) {
	rows := [][]string{{"app", "env", "cluster", "kind", "namespace", "name", "field", "type", "value", "odd"}}
	for _, table := range tables {
		for _, cell := range table.Cells {
			kind, value := typeAndText(cell)
			name := cell.Object.Name
			if cell.State == grid.NoObject {
				name = table.Name
			}
			row := []string{table.App, cell.Leaf.Env, cell.Leaf.Cluster, table.Kind, cell.Object.Namespace, name,
				cell.Field, kind, value, strconv.FormatBool(cell.Odd)}
			rows = append(rows, row)
		}
	}
	return csvOf(rows)
}

// csvOf writes over the rows.
func csvOf(rows [][]string) (string, error) {
	for _, row := range rows {
		for i, text := range row {
			row[i] = inert(text)
		}
	}
	var text strings.Builder
	err := csv.NewWriter(&text).WriteAll(rows)
	return text.String(), err
}

func typeAndText(cell grid.Cell) (kind, text string) {
	if cell.State != grid.Present {
		return string(cell.State), ""
	}
	if cell.Masked {
		return "hidden", "(hidden " + strconv.Itoa(cell.Variant) + ")"
	}
	switch value := cell.Value.(type) {
	case nil:
		return "null", ""
	case string:
		return "string", value
	case json.Number:
		kind = "number"
	case bool:
		kind = "boolean"
	case []manifest.Value:
		kind = "list"
	default:
		kind = "map"
	}
	return kind, compactJSON(cell.Value)
}

var (
	negativeNumber = regexp.MustCompile(`^-\d+(\.\d+)?([eE][-+]?\d+)?$`)
	// In many locales a spreadsheet also starts a cell after a semicolon.
	formulaStart = regexp.MustCompile(`(^|;)([\pZ"]*[-=+@－＝＋＠])`)
)

// inert keeps text on one line, and keeps a spreadsheet from running it.
func inert(text string) string {
	if negativeNumber.MatchString(text) {
		return text
	}
	return formulaStart.ReplaceAllString(strings.ReplaceAll(Plain(text), "\t", `\t`), "$1'$2")
}
