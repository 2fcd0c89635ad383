package benchmark

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Report holds the measurements of the cases whose every output agreed.
type Report struct {
	size       Size
	machine    string
	results    []result
	incomplete bool // other cases failed, or were cut short
}

type result struct {
	name, title string
	times       []time.Duration
	cpuTimes    []time.Duration
	memory      memory
	pages       []page
}

func (r result) median() time.Duration { return median(r.times) }

func median(times []time.Duration) time.Duration {
	sorted := slices.Sorted(slices.Values(times))
	if len(sorted) == 0 {
		return 0
	}
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// Markdown returns the measurements, then how they compare with the targets. It is empty if there are none.
func (r Report) Markdown() string {
	if len(r.results) == 0 {
		return ""
	}
	var measured, judged [][]string
	byName := map[string]result{}
	for _, result := range r.results {
		byName[result.name] = result
		measured = append(measured, []string{
			result.name, result.title, seconds(result.median()),
			seconds(slices.Min(result.times)) + " to " + seconds(slices.Max(result.times)), strconv.Itoa(len(result.times)),
			cpuSeconds(median(result.cpuTimes)), megabytes(result.memory.largest), megabytes(result.memory.together),
		})
	}
	for _, target := range targets() {
		if row := target(byName); row != nil {
			judged = append(judged, row)
		}
	}

	leaves := len(r.size.leaves())
	columns := []string{"Case", "Command", "Median", "Range", "Runs", "CPU time", "Largest process", "All processes"}
	outcome := "all outputs agree"
	if r.incomplete {
		outcome = "**cases that failed or did not finish are left out**"
	}
	text := fmt.Sprintf("%d leaves, %d objects; %s. Machine: %s.\n", leaves, leaves*objectsPerLeaf, outcome, r.machine) +
		table(columns, measured) +
		table([]string{"Figure", "Measured", "Target", "Result"}, judged)
	if r.size != FullSize() {
		text += fmt.Sprintf("\nThe targets are set for %d leaves; at this size they decide nothing.\n",
			len(FullSize().leaves()))
	}
	return text
}

func table(header []string, rows [][]string) string {
	if len(rows) == 0 {
		return ""
	}
	var text strings.Builder
	for _, row := range slices.Concat([][]string{header, slices.Repeat([]string{"---"}, len(header))}, rows) {
		text.WriteString("| " + strings.Join(row, " | ") + " |\n")
	}
	return "\n" + text.String()
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.2f s", d.Seconds()) }

func cpuSeconds(d time.Duration) string {
	if d == 0 {
		return "not measured"
	}
	return seconds(d)
}

func megabytes(bytes int64) string {
	if bytes == 0 {
		return "not measured"
	}
	return fmt.Sprintf("%d MB", bytes/megabyte)
}
