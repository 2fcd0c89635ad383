package install

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fleetgen/internal/testenv"
)

func TestRealPkl(t *testing.T) {
	path := testenv.Program(t, "pkl")
	found, err := Find(t.Context(), Options{Explicit: path})
	if err != nil {
		t.Fatal(err)
	}
	if found.Version != Version {
		t.Errorf("got %q, want %s", found.Version, Version)
	}
}

func TestSearchOrder(t *testing.T) {
	f := newFixture(t, workingSource(t, "apple", Version))
	f.wantVersion(t, "", Version)
	writeProgram(t, filepath.Join(os.Getenv("PATH"), "pkl"), pklScript("0.31.0"))
	f.wantVersion(t, "", "0.31.0")
	t.Setenv(execVariable, writeProgram(t, filepath.Join(t.TempDir(), "pkl"), pklScript("0.100.0-dev+abc")))
	f.wantVersion(t, "", "0.100.0-dev+abc")
	f.wantVersion(t, writeProgram(t, filepath.Join(t.TempDir(), "pkl"), pklScript("1.0.0")), "1.0.0")
}

func TestNamedPklMayHaveSpacesOrArguments(t *testing.T) {
	f := newFixture(t)
	t.Chdir(t.TempDir())
	f.wantVersion(t, writeProgram(t, "my tools/pkl", pklScript(Version)), Version)

	java := writeProgram(t, filepath.Join(os.Getenv("PATH"), "java"), pklScript(Version))
	got := f.wantVersion(t, "java -jar /opt/pkl.jar", Version).Command
	if want := []string{java, "-jar", "/opt/pkl.jar"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNamedPklNeverFallsThrough(t *testing.T) {
	program := func(content string) string { return writeProgram(t, filepath.Join(t.TempDir(), "pkl"), content) }
	for want, path := range map[string]string{
		"no such file":          filepath.Join(t.TempDir(), "absent"),
		"not found in $PATH":    "absent",
		"is a directory":        t.TempDir(),
		"exec format error":     program("text"),
		`prints "git version"`:  program("#!/bin/sh\necho git version\n"),
		`prints ""`:             program("#!/bin/sh\nread line\nexit 0\n"),
		"exit status 3: broken": program("#!/bin/sh\necho broken >&2\nexit 3\n"),
		"it is Pkl 0.9.1":       program(pklScript("0.9.1")),
	} {
		t.Run(want, func(t *testing.T) {
			f := newFixture(t, workingSource(t, "apple", Version))
			writeProgram(t, filepath.Join(os.Getenv("PATH"), "pkl"), pklScript(Version))
			f.wantError(t, path, want, path, "--pkl")
			t.Setenv(execVariable, path)
			f.wantError(t, "", want, path, execVariable)
		})
	}
}

func TestNamedProgramThatNeverAnswers(t *testing.T) {
	f := newFixture(t)
	f.probeTimeout = 100 * time.Millisecond
	program := func(body string) string {
		return writeProgram(t, filepath.Join(t.TempDir(), "pkl"), "#!/bin/sh\n"+body)
	}
	f.wantError(t, program("/bin/sleep 600 & wait"), "did not answer")
	f.probeTimeout = time.Minute
	f.wantError(t, program("while :; do printf %9999s y; done"), "output limit")
}

func TestOldPklOnPathIsPassedOver(t *testing.T) {
	f := newFixture(t, workingSource(t, "apple", Version))
	old := writeProgram(t, filepath.Join(os.Getenv("PATH"), "pkl"), pklScript("0.30.1"))
	f.wantVersion(t, "", Version)
	wantText(t, strings.Join(f.notices, "\n"), "passing over "+old, "0.30.1", "needs "+Version)
}

func TestOnlyANewerPklOnPathGetsANotice(t *testing.T) {
	f := newFixture(t)
	path := filepath.Join(os.Getenv("PATH"), "pkl")
	writeProgram(t, path, pklScript(Version))
	f.wantVersion(t, "", Version)
	writeProgram(t, path, pklScript("0.100.0"))
	f.wantVersion(t, path, "0.100.0")
	if len(f.notices) > 0 {
		t.Errorf("got %q", f.notices)
	}
	f.wantVersion(t, "", "0.100.0")
	wantText(t, strings.Join(f.notices, "\n"), "using Pkl 0.100.0 from PATH", "PKL_EXEC=pinned")
}

func TestSourceSetting(t *testing.T) {
	f := newFixture(t, workingSource(t, "apple", "1.0.0"), workingSource(t, "npm", "2.0.0"))
	t.Setenv(sourceVariable, "github")
	f.wantError(t, "", "apple, npm or none")
	t.Setenv(sourceVariable, "none")
	f.wantError(t, "", "forbids downloading")
	t.Setenv(sourceVariable, "npm")
	f.wantVersion(t, "", "2.0.0")
	t.Setenv(sourceVariable, "none")
	f.wantVersion(t, "", "2.0.0")
	t.Setenv(sourceVariable, "apple")
	f.wantVersion(t, "", "1.0.0")
	f.sources = sourcesFor("plan9/386")
	f.wantError(t, "", "no allowed source")
}
