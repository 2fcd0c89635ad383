package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
)

// event is one line of `go test -json`. Test is empty if it concerns the whole package.
type event struct {
	Action, Package, Test string

	line []byte
}

func readEvents(input io.Reader) ([]event, error) {
	text, err := io.ReadAll(input)
	if err != nil {
		return nil, err
	}
	var events []event
	for line := range bytes.Lines(text) {
		parsed := event{line: line}
		if err := json.Unmarshal(line, &parsed); err != nil {
			return nil, fmt.Errorf("reading the event %q: %w", line, err)
		}
		events = append(events, parsed)
	}
	return events, nil
}

// skippedTests lists them by package.
func skippedTests(events []event) map[string][]string {
	skipped := map[string][]string{}
	for _, event := range events {
		if event.Action == "skip" && event.Test != "" {
			skipped[event.Package] = append(skipped[event.Package], event.Test)
		}
	}
	return skipped
}

// repeats tells whether running these tests of the event's package reports on the event's subject again.
// That holds for the package, the tests, their parents and their subtests.
func (e event) repeats(tests []string) bool {
	return slices.ContainsFunc(tests, func(test string) bool {
		return e.Test == "" || strings.HasPrefix(test+"/", e.Test+"/") || strings.HasPrefix(e.Test, test+"/")
	})
}
