package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"fleetgen/internal/testenv"
)

var (
	codeBlock   = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")
	fileComment = regexp.MustCompile(`^(?://|#) (\S+\.\w+)\n`)
	prompt      = regexp.MustCompile(`(?m)^\$ `)
	elapsed     = regexp.MustCompile(`\(\d+\.\ds\)`)
)

// TestDocs plays each page that has console blocks from top to bottom, in an empty directory.
func TestDocs(t *testing.T) {
	pages, _ := filepath.Glob(filepath.Join(testenv.Root(), "docs", "*.md"))
	scripts := t.TempDir()
	for _, page := range pages {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		if strings.Contains(string(text), "```console") {
			name := strings.TrimSuffix(filepath.Base(page), ".md") + ".txtar"
			if err := os.WriteFile(filepath.Join(scripts, name), []byte(scriptOf(string(text))), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	commands := scriptCommands()
	commands["prints"] = prints
	testscript.Run(t, testscript.Params{Dir: scripts, Setup: setUp(t), Cmds: commands})
}

func scriptOf(page string) string {
	var script, files strings.Builder
	script.WriteString("mkdir here\ncd here\nenv LC_ALL=C\n")
	stored := 0
	store := func(text string) string {
		stored++
		fmt.Fprintf(&files, "-- %d --\n%s", stored, text)
		return fmt.Sprintf("$WORK/%d", stored)
	}
	for _, block := range codeBlock.FindAllStringSubmatch(page, -1) {
		language, body := block[1], block[2]
		if file := fileComment.FindStringSubmatch(body); file != nil {
			fmt.Fprintf(
				&script,
				"mkdir %s\ncp %s %s\n",
				filepath.Dir(file[1]),
				store(strings.TrimPrefix(body, file[0])),
				file[1],
			)
		} else if language == "console" {
			for _, step := range prompt.Split(body, -1)[1:] {
				command, output, _ := strings.Cut(step, "\n")
				fmt.Fprintf(&script, "# %s\nprints %s %s\n", command, store(command+"\n"), store(output))
			}
		}
	}
	return script.String() + files.String()
}

// prints SCRIPT WANT runs a shell script, and compares all that it prints, timings aside.
func prints(ts *testscript.TestScript, _ bool, args []string) {
	_ = ts.Exec("sh", "-c", `sh "$0" 2>&1`, args[0]) // the docs show failures too
	got, want := ts.ReadFile("stdout"), ts.ReadFile(args[1])
	if elapsed.ReplaceAllString(got, "") != elapsed.ReplaceAllString(want, "") {
		ts.Fatalf("the docs say:\n%s", want)
	}
}
