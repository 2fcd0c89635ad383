package files

import (
	"os"
	"path/filepath"
	"testing"
)

func TestRelative(t *testing.T) {
	for _, c := range []struct{ dir, path, want string }{
		{"/a", "/a", "."},
		{"/a", "/a/b/c", "b/c"},
		{"/", "/a", "a"},
		{".", "a/b", "a/b"},
		{"a", "a/b", "b"},
		{"/a", "/ab", ""},
		{"/a/b", "/a", ""},
		{".", "../a", ""},
	} {
		got, inside := Relative(c.dir, c.path)
		if inside != (c.want != "") || inside && got != c.want {
			t.Errorf("Relative(%q, %q) = %q, %v", c.dir, c.path, got, inside)
		}
	}
}

func TestRealPathResolvesWhatExists(t *testing.T) {
	dir := RealPath(t.TempDir())
	if err := os.Symlink(".", filepath.Join(dir, "link")); err != nil {
		t.Fatal(err)
	}
	if got := RealPath(filepath.Join(dir, "link", "new", "file")); got != filepath.Join(dir, "new", "file") {
		t.Errorf("got %s", got)
	}
}
