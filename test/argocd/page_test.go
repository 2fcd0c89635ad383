package argocd

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"fleetgen/internal/testenv"
	"fleetgen/internal/testenv/argocd"
)

// exampleURL stands for the user's repository, in the docs and in the cases of appset.
const exampleURL = "https://git.example.com/acme/deploy.git"

var (
	codeBlock   = regexp.MustCompile("(?ms)^```\\w+\n(.*?)^```$")
	fileComment = regexp.MustCompile(`^(?://|#) (\S+\.\w+)\n`)
	prompted    = regexp.MustCompile(`(?m)^\$ (.*)$`)
)

// page is a page of the docs, or a section of one. TestDocs in cmd/fleetgen checks what its commands print;
// the tests here check what Argo CD makes of them.
type page string

// readPage puts the repository's URL in place of the example's, and makes any other replacements.
func readPage(t *testing.T, name string, repo *argocd.Repo, replacements ...string) page {
	t.Helper()
	text := readText(t, filepath.Join(testenv.Root(), "docs", name))
	return page(strings.NewReplacer(append(replacements, exampleURL, repo.URL)...).Replace(text))
}

func readText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// section returns the text from a heading to the next.
func (p page) section(t *testing.T, heading string) page {
	t.Helper()
	_, rest, found := strings.Cut(string(p), "## "+heading+"\n")
	if !found {
		t.Fatalf("the page has no heading %q", heading)
	}
	text, _, _ := strings.Cut(rest, "\n##")
	return page(text)
}

// block returns the first code block that has the text.
func (p page) block(t *testing.T, text string) string {
	t.Helper()
	for _, block := range codeBlock.FindAllStringSubmatch(string(p), -1) {
		if strings.Contains(block[1], text) {
			return block[1]
		}
	}
	t.Fatalf("the page has no code block with %q", text)
	return ""
}

// code returns the first command or setting that starts with the text, in a code block or between backticks.
func (p page) code(t *testing.T, start string) string {
	t.Helper()
	pattern := regexp.MustCompile("(?m)(?:^|^\\$ |`)(" + regexp.QuoteMeta(start) + "[^`#\n]*)")
	found := pattern.FindStringSubmatch(string(p))
	if found == nil {
		t.Fatalf("the page no longer says %q", start)
	}
	return strings.TrimSpace(found[1])
}

// play writes the files that the code blocks name, and runs the commands that have a prompt.
func (p page) play(t *testing.T, repo *argocd.Repo) {
	t.Helper()
	for _, block := range codeBlock.FindAllStringSubmatch(string(p), -1) {
		if file := fileComment.FindStringSubmatch(block[1]); file != nil {
			repo.Write(t, file[1], strings.TrimPrefix(block[1], file[0]))
		}
		for _, command := range prompted.FindAllStringSubmatch(block[1], -1) {
			repo.Shell(t, command[1])
		}
	}
}

// documentedRoot returns the root Application of docs/argocd.md, under another name.
func documentedRoot(t *testing.T, repo *argocd.Repo, name string) string {
	t.Helper()
	return readPage(t, "argocd.md", repo, "  name: fleet\n", "  name: "+name+"\n").block(t, "path: out/_argocd\n")
}
