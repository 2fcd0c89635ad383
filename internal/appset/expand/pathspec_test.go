package expand

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fleetgen/internal/testenv"
	"fleetgen/internal/testenv/property"
)

func TestPathspecsAgreeWithGit(t *testing.T) {
	program, dir := testenv.Program(t, "git"), t.TempDir()
	git := func(args ...string) (string, error) {
		command := exec.CommandContext(t.Context(), program, args...)
		command.Dir = dir
		out, err := command.Output()
		return string(out), err
	}
	files := sortedPaths{"-", ".a/b", "1", "[a]/b", "]", "a-b", "a/a", "a/b/a", "a/b/b.a", "ab/a", "b", "é"}
	for _, name := range files {
		writeFiles(t, dir, map[string]string{name: ""})
	}
	for _, args := range [][]string{{"init", "-q"}, {"add", "-f", "."}} {
		_, err := git(args...)
		check(t, err)
	}
	compare := func(fail func(string, ...any), pattern string) {
		want, gitErr := git("ls-files", "-z", "--", pattern)
		pathspec, err := cleanPathspec(pattern)
		if (err == nil) != (gitErr == nil) {
			fail("%q: got %v, and git %v", pattern, err, gitErr)
		} else if got := files.matching(pathspec, matchPathspec); err == nil &&
			strings.Join(append(got, ""), "\x00") != want {
			fail("%q: got %q, and git %q", pattern, got, want)
		}
	}
	for _, pattern := range []string{
		"", ".", "./a//b/", "b/", "b/.", "a/b/..", "a/../..", "a*/b",
		"a/**/a", "**/b", "[a]", "[a]/b", "?", "??", `\a/a`, `a\`,
		"[]]", "[!a]", "[^a-b]", "[a-]", "[b-a]", "[--1]", "[[:digit:]]",
		"[[:punct:]b]", "[[:nope:]b]", "[[:b]", "[[::]b]", "[b", "a[/]a",
	} {
		compare(t.Errorf, pattern)
	}
	pieces := rapid.SampledFrom(
		[]string{"a", "b", "a/", "b/", "*", "*", "**", "?", ".", "../", "[", "]", "[a-b]", "[!a]", "-", `\`},
	)
	property.Check(
		t,
		func(t *rapid.T) { compare(t.Fatalf, strings.Join(rapid.SliceOfN(pieces, 1, 4).Draw(t, "pieces"), "")) },
	)
}

func FuzzPathspec(f *testing.F) {
	f.Add("a/**/[[:alpha:]b-]?", "a/b/cd")
	f.Fuzz(func(t *testing.T, pattern, file string) {
		pathspec, err := cleanPathspec(pattern)
		if err != nil {
			return
		}
		if slices.Contains(strings.Split(pathspec, "/"), "..") {
			t.Errorf("%q leaves the repository", pathspec)
		}
		if indexed := len(
			sortedPaths{file}.matching(pathspec, matchPathspec),
		) == 1; indexed != matchPathspec(
			pathspec,
			file,
		) {
			t.Errorf("the index disagrees on %q", pathspec)
		}
	})
}
