package cache

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func wantCache(t *testing.T, want string, mode os.FileMode) {
	t.Helper()
	got, err := Dir()
	if err != nil || got != want {
		t.Fatalf("Dir() = %q, %v; want %q", got, err, want)
	}
	if info, err := os.Stat(got); err != nil || info.Mode().Perm() != mode {
		t.Fatalf("got %v, %v; want mode %v", info, err, mode)
	}
}

func chmod(t *testing.T, path string, mode os.FileMode) {
	t.Helper()
	if err := os.Chmod(path, mode); err != nil {
		t.Fatal(err)
	}
}

func TestDefaultCacheIsPrivate(t *testing.T) {
	t.Setenv(DirVariable, "")
	t.Setenv("XDG_CACHE_HOME", "")
	t.Setenv("HOME", t.TempDir())
	base, err := os.UserCacheDir()
	if err != nil {
		t.Fatal(err)
	}
	dir := filepath.Join(base, "fleetgen")
	wantCache(t, dir, 0o700)
	chmod(t, dir, 0o755)
	wantCache(t, dir, 0o700)
}

func TestNamedCacheIsAbsoluteAndKeepsItsMode(t *testing.T) {
	cwd := t.TempDir()
	t.Chdir(cwd)
	t.Setenv(DirVariable, "a/b")
	dir := filepath.Join(cwd, "a", "b")
	wantCache(t, dir, 0o700)
	chmod(t, dir, 0o750)
	wantCache(t, dir, 0o750)
}

func TestUnusableCacheNamesTheVariable(t *testing.T) {
	open := t.TempDir()
	chmod(t, open, 0o777)
	t.Setenv("XDG_CACHE_HOME", "")
	t.Setenv("HOME", "")
	for name, value := range map[string]string{"no home": "", "a file": os.DevNull, "writable by all": open} {
		t.Setenv(DirVariable, value)
		if _, err := Dir(); err == nil || !strings.Contains(err.Error(), DirVariable) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
