package benchmark

import (
	"strings"
	"testing"
	"time"
)

func TestReportJudgesMedians(t *testing.T) {
	const s = time.Second
	text := Report{size: FullSize(), results: []result{
		{name: "eval", times: []time.Duration{9 * s, 2 * s, 3 * s}, memory: memory{largest: 700 * megabyte}},
		{name: "pkl-stream", times: []time.Duration{3 * s, s}},
		{name: "cue", times: []time.Duration{2 * s}},
		{name: "pkl-files", times: []time.Duration{30 * s}},
		{name: "eval-x10", times: []time.Duration{30 * s}, memory: memory{400 * megabyte, 1100 * megabyte}},
		{name: "leaf", times: []time.Duration{s / 10}, cpuTimes: []time.Duration{s / 5}},
	}}.Markdown()
	for _, want := range []string{
		"1500 leaves, 7500 objects",
		"| 3.00 s | 2.00 s to 9.00 s | 3 | not measured | 700 MB | not measured |",
		"| eval / pkl-stream | 1.50 | at most 1.40 | **missed** |",
		"| eval / cue | 1.50 | at most 0.50 | **missed** |",
		"| eval / pkl-files | 0.10 | none |",
		"| eval, largest process | 700 MB | under 600 MB | **missed** |",
		"| eval-x10 / eval | 10.00 | at most 11.00 | met |",
		"| eval-x10, all processes | 1100 MB | under 1000 MB | **missed** |",
		"| 0.10 s to 0.10 s | 1 | 0.20 s |",
		"| leaf | 0.10 s | under 0.30 s | met |",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from:\n%s", want, text)
		}
	}
	if strings.Contains(text, "kustomize") {
		t.Errorf("a case that did not run is in:\n%s", text)
	}
}

func TestEveryTargetNamesRealCases(t *testing.T) {
	results := map[string]result{}
	for _, name := range CaseNames() {
		results[name] = result{times: []time.Duration{time.Second}, memory: memory{1, 1}, pages: []page{{1, time.Second}}}
	}
	for i, target := range targets() {
		if target(results) == nil {
			t.Errorf("target %d can never be measured", i)
		}
	}
}
