// Command retest completes a test run: it runs the tests that the run skipped, and no others.
//
// It reads that run's `go test -json` events on standard input. It prints the events of both runs as one,
// each test once, so that a summary of them covers the whole suite.
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"

	"fleetgen/internal/base/parallel"
)

// maxPackages is how many packages are tested at once.
const maxPackages = 2

func main() {
	if err := retest(os.Stdin, os.Stdout, goTest); err != nil {
		fmt.Fprintln(os.Stderr, "retest:", err)
		os.Exit(1)
	}
}

// runner runs the tests of a package that match a pattern, and returns their events.
type runner func(pkg, pattern string) ([]byte, error)

func goTest(pkg, pattern string) ([]byte, error) {
	command := exec.Command("go", "test", "-json", "-count=1", "-timeout=20m", "-run", pattern, pkg)
	command.Stderr = os.Stderr
	return command.Output()
}

func retest(firstRun io.Reader, output io.Writer, run runner) error {
	first, err := readEvents(firstRun)
	if err != nil {
		return err
	}
	if len(first) == 0 {
		return errors.New("the first run has no events")
	}
	skipped := skippedTests(first)
	for _, event := range first {
		if !event.repeats(skipped[event.Package]) {
			if _, err := output.Write(event.line); err != nil {
				return err
			}
		}
	}

	// Those under test/ take longest. Started last, they would run on alone.
	packages := slices.Sorted(maps.Keys(skipped))
	slices.Reverse(packages)
	failures := make([]error, len(packages))
	var printing sync.Mutex
	err = parallel.Each(context.Background(), len(packages), maxPackages, func(i int) error {
		pkg := packages[i]
		events, err := run(pkg, patternOf(skipped[pkg]))
		if err == nil {
			err = checkAllRan(skipped[pkg], events)
		}
		if err != nil {
			failures[i] = fmt.Errorf("%s: %w", pkg, err)
		}
		printing.Lock()
		defer printing.Unlock()
		_, err = output.Write(events)
		return err
	})
	return errors.Join(append(failures, err)...)
}

// patternOf returns a value for -run that matches exactly these tests, with their subtests.
func patternOf(tests []string) string {
	var patterns []string
	for _, test := range tests {
		patterns = append(patterns, "^"+strings.ReplaceAll(regexp.QuoteMeta(test), "/", "$/^")+"$")
	}
	return strings.Join(patterns, "|")
}

// checkAllRan guards against a pattern that matches nothing, which go test counts as a success.
func checkAllRan(tests []string, output []byte) error {
	events, err := readEvents(bytes.NewReader(output))
	if err != nil {
		return err
	}
	for _, test := range tests {
		if !slices.ContainsFunc(events, func(e event) bool { return e.Action == "run" && e.Test == test }) {
			return fmt.Errorf("%s was skipped in the first run, and is absent from the second", test)
		}
	}
	return nil
}
