package lintreport

import (
	"testing"

	"fleetgen/internal/inspect/lint"
)

func TestGitHubEscapes(t *testing.T) {
	finding := lint.Finding{
		Rule:    lint.UnusedModule,
		File:    "/repo/a,b:c%.pkl",
		Message: "100%\r\n::error::x",
		Remedy:  "Do, this.",
	}
	want := "::warning file=a%2Cb%3Ac%25.pkl,title=unused-module::100%25%0D%0A::error::x%0ADo, this.\n"
	if got := GitHub([]lint.Finding{finding}, "/repo"); got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
