package scaffold

import (
	"maps"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"fleetgen/internal/base/files"
)

type contents map[string]string

func (c contents) fs() fstest.MapFS {
	files := fstest.MapFS{}
	for name, content := range c {
		files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return files
}

func project(t *testing.T, entries contents) string {
	t.Helper()
	dir := files.RealPath(t.TempDir())
	must(t, os.CopyFS(dir, entries.fs()))
	return dir
}

func snapshot(t *testing.T, dir string) contents {
	t.Helper()
	files, err := filesOf(os.DirFS(dir))
	must(t, err)
	found := contents{}
	for _, file := range files {
		found[file.path] = string(file.content)
	}
	return found
}

// refused requires that action fails, saying why, and changes no file in dir.
func refused(t *testing.T, dir, why string, action func() error) {
	t.Helper()
	before := snapshot(t, dir)
	if err := action(); err == nil || !strings.Contains(err.Error(), why) {
		t.Errorf("want an error with %q, got: %v", why, err)
	}
	if after := snapshot(t, dir); !maps.Equal(before, after) {
		t.Errorf("%s: the files changed to %v", why, after)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
