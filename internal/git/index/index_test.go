package index

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fleetgen/internal/testenv"
)

func shell(t *testing.T, dir, script string) string {
	t.Helper()
	testenv.Program(t, "git")
	command := exec.CommandContext(t.Context(), "sh", "-ec", script)
	command.Dir = dir
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "GIT_CONFIG_NOSYSTEM=1"}
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return string(output)
}

const fill = `
long=a/$(printf %0200d 0); mkdir -p $long b c; touch $long/x b/y c/z top
for i in $(seq 200); do : > b/$i; done
git add .
git update-index --add --cacheinfo 160000,$(git hash-object top),sub
git -c user.name=a -c user.email=a@example.com commit -qm a
`

const mark = `git update-index --skip-worktree b/1* c/z; git update-index --assume-unchanged top; git rm -qf b/y; `

func TestReadAgreesWithGit(t *testing.T) {
	const start = "git init -q" + fill
	for name, script := range map[string]string{
		"version 2": start,
		"version 3": start + mark,
		"version 4": start + mark + "git update-index --index-version 4",
		"sha256":    "git init -q --object-format=sha256" + fill + mark,
		"sparse":    start + "git sparse-checkout set --cone --sparse-index c",
		"split": start + "git config splitIndex.maxPercentChange 100; git update-index --split-index; " +
			mark + "touch new; git add new",
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			shell(t, dir, script)
			entries, err := Read(dir)
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, entry := range entries {
				got = append(got, listed(entry))
			}
			listing := shell(t, dir, `git ls-files --sparse -v --stage | awk '{print $1, $2, $5}'`)
			want := strings.Split(strings.TrimSpace(listing), "\n")
			slices.Sort(got)
			slices.Sort(want)
			if !slices.Equal(got, want) {
				t.Errorf("got %q\nwant %q", got, want)
			}
		})
	}
}

func listed(entry Entry) string {
	tag, mode, path := "H", "100644", entry.Path
	if entry.Skipped {
		tag = "S"
	}
	if entry.Assumed {
		tag = strings.ToLower(tag)
	}
	if entry.Submodule {
		mode = "160000"
	}
	if entry.Directory {
		mode, path = "040000", path+"/"
	}
	return fmt.Sprint(tag, " ", mode, " ", path)
}

func TestAnIndexThatIsCutShortIsAnError(t *testing.T) {
	dir := t.TempDir()
	shell(t, dir, "git init -q; touch a b c; git add .")
	data, err := os.ReadFile(filepath.Join(dir, ".git/index"))
	if err != nil {
		t.Fatal(err)
	}
	for size := range data {
		if _, err := decode(data[:size], dir); err == nil {
			t.Errorf("%d of %d bytes pass", size, len(data))
		}
	}
}
