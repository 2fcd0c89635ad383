package benchmark

import (
	"fmt"
	"time"
)

// target makes a row of the report's second table, or nil if it was not measured.
type target func(results map[string]result) []string

func ratio(name, baseline string) target {
	return judgedRatio(name, baseline, "none", func(float64) string { return "" })
}

func ratioAtMost(name, baseline string, limit float64) target {
	judge := func(value float64) string { return verdict(value <= limit) }
	return judgedRatio(name, baseline, fmt.Sprintf("at most %.2f", limit), judge)
}

func fasterThan(name, baseline string) target {
	return judgedRatio(name, baseline, "under 1.00", func(value float64) string { return verdict(value < 1) })
}

func judgedRatio(name, baseline, goal string, judge func(float64) string) target {
	return func(results map[string]result) []string {
		top, bottom := results[name].median(), results[baseline].median()
		if top == 0 || bottom == 0 {
			return nil
		}
		value := top.Seconds() / bottom.Seconds()
		return []string{name + " / " + baseline, fmt.Sprintf("%.2f", value), goal, judge(value)}
	}
}

func timeUnder(name string, limit time.Duration) target {
	return func(results map[string]result) []string {
		value := results[name].median()
		if value == 0 {
			return nil
		}
		return []string{name, seconds(value), "under " + seconds(limit), verdict(value < limit)}
	}
}

func processUnder(name string, limit int64) target {
	return func(results map[string]result) []string {
		return memoryRow(name+", largest process", results[name].memory.largest, limit)
	}
}

func togetherUnder(name string, limit int64) target {
	return func(results map[string]result) []string {
		return memoryRow(name+", all processes", results[name].memory.together, limit)
	}
}

func memoryRow(figure string, value, limit int64) []string {
	if value == 0 {
		return nil
	}
	return []string{figure, megabytes(value), "under " + megabytes(limit), verdict(value < limit)}
}

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "**missed**"
}
