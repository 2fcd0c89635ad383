package report

import (
	"testing"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/inspect/lint"
	"fleetgen/internal/inspect/lint/rulenames"
)

func TestLintGitHubEscapes(t *testing.T) {
	finding := rulenames.Finding(rulenames.UnusedModule, "/repo/a,b:c%.pkl", 0, "100%\r\n::error::x", "Do, this.")
	want := "::warning file=a%2Cb%3Ac%25.pkl,title=unused-module::100%25\\r\\n::error::x%0ADo, this.\n"
	if got := LintGitHub(lint.Result{Findings: []problem.Finding{finding}, ProjectRoot: "/repo"}); got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
