package testenv

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Released returns the path of the named file in each release's folder under testdata/released.
func Released(t testing.TB, name string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(Root(), "testdata", "released", "*", name))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no release has %s: %v", name, err)
	}
	return paths
}

// KeepsReleased fails for each line of a release's named snapshot that is not among today's lines.
// If FLEETGEN_TEST_RECORD names a directory, it writes today's snapshot there instead.
// The update switch has no effect, so that it cannot erase a promise.
func KeepsReleased(t testing.TB, name string, today []string) {
	t.Helper()
	if dir := os.Getenv("FLEETGEN_TEST_RECORD"); dir != "" {
		text := strings.Join(slices.Sorted(slices.Values(today)), "\n") + "\n"
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	for _, path := range Released(t, name) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.SplitSeq(strings.TrimSpace(string(text)), "\n") {
			if !slices.Contains(today, line) {
				t.Errorf("removed or changed since release %s: %s", filepath.Base(filepath.Dir(path)), line)
			}
		}
	}
}
