package main

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
)

func line(action, pkg, test string) string {
	return fmt.Sprintf(`{"Action":%q,"Package":%q,"Test":%q}`+"\n", action, pkg, test)
}

func TestOnlySkippedTestsRunAgainAndEachIsReportedOnce(t *testing.T) {
	kept := line("pass", "a", "TestA/x") + line("pass", "b", "TestB") + line("skip", "untested", "")
	first := kept + line("skip", "a", "TestA/x.y") + line("pass", "a", "TestA") +
		line("pass", "a", "TestB/early") + line("skip", "a", "TestB") + line("pass", "a", "")
	second := line("run", "a", "TestA/x.y") + line("run", "a", "TestB")
	var output strings.Builder
	err := retest(strings.NewReader(first), &output, func(pkg, pattern string) ([]byte, error) {
		if pkg != "a" || pattern != `^TestA$/^x\.y$|^TestB$` {
			t.Errorf("ran %s in %s", pattern, pkg)
		}
		return []byte(second), nil
	})
	if err != nil || output.String() != kept+second {
		t.Errorf("error %v, output\n%s", err, &output)
	}
}

func TestATestThatFailsOrEscapesIsAnError(t *testing.T) {
	for want, run := range map[string]runner{
		"a: exit status 1":       func(string, string) ([]byte, error) { return nil, errors.New("exit status 1") },
		"absent from the second": func(string, string) ([]byte, error) { return []byte(line("pass", "a", "")), nil },
	} {
		err := retest(strings.NewReader(line("skip", "a", "TestA")), io.Discard, run)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
