package repourl

import (
	"strings"
	"testing"
)

const address = "https://git.example.com/acme/charts"

func TestComparison(t *testing.T) {
	for _, test := range []struct {
		url             string
		same, mayBeSame bool
	}{
		{address + ".git/", true, true},
		{"https://me:pw@GIT.example.com:443/acme/charts", true, true},
		{Redact("https://me:pw@git.example.com/acme/charts?token=pw"), true, true},
		{"git@git.example.com:acme/charts.git", true, true},
		{"ssh://git@git.example.com:22/acme/charts", true, true},
		{"https://git.example.com/Acme/Charts.GIT", false, true},
		{address + "2", false, false},
		{"https://git.example.com:8443/acme/charts", false, false},
	} {
		if same := Normalize(test.url) == Normalize(address); same != test.same {
			t.Errorf("%s is %s", test.url, Normalize(test.url))
		}
		if got := MayBeSame(test.url, address); got != test.mayBeSame {
			t.Errorf("MayBeSame(%s) = %v", test.url, got)
		}
	}
}

func TestRedact(t *testing.T) {
	pinned := "example.com/web@sha256:" + strings.Repeat("a", 64)
	for text, want := range map[string]string{
		address:                             address,
		"https://me:pw@example.com/a":       "https://***@example.com/a",
		"https://me:p/w@x@example.com/a":    "https://***@example.com/a",
		"ssh://me:pw@example.com/a":         "ssh://***@example.com/a",
		"ssh://git@example.com/a":           "ssh://git@example.com/a",
		"'example.com/a?token=pw' is gone":  "'example.com/a?***' is gone",
		"http://a@one/x and http://b@two/y": "http://***@one/x and http://***@two/y",
		"oci://" + pinned:                   "oci://" + pinned,
		"oci://me:pw@" + pinned:             "oci://***@" + pinned,
	} {
		if got := Redact(text); got != want {
			t.Errorf("%s became %s", text, got)
		}
	}
}

func TestWithoutUser(t *testing.T) {
	if got := WithoutUser("https://me:pw@example.com/a@b?c=d"); got != "https://example.com/a@b?c=d" {
		t.Errorf("got %s", got)
	}
}
