package outdir

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyChangedFilesAreWrittenByRename(t *testing.T) {
	out := newOut(t)
	stat := func(name string) fs.FileInfo {
		info, err := os.Stat(filepath.Join(out, name))
		must(t, err)
		return info
	}
	render(t, out, Scope{}, leaf(east, "/a=old"), leaf(west, "/b=same"))
	must(t, os.Chmod(filepath.Join(out, "a"), 0o600))
	reader, err := os.Open(filepath.Join(out, "a"))
	must(t, err)
	defer reader.Close()
	kept := map[string]fs.FileInfo{"b": stat("b"), ".fleetgen/west.index": stat(".fleetgen/west.index")}

	render(t, out, Scope{}, leaf(east, "/a=new"), leaf(west, "/b=same"))

	holds(t, out, "a=new", "b=same")
	seen, err := io.ReadAll(reader)
	must(t, err)
	equal(t, string(seen), "old")
	equal(t, stat("a").Mode().Perm(), 0o600)
	for name, before := range kept {
		equal(t, os.SameFile(before, stat(name)) && before.ModTime().Equal(stat(name).ModTime()), true)
	}
}

func TestEmptyFoldersOfOthersStay(t *testing.T) {
	out := newOut(t)
	render(t, out, Scope{}, leaf(east, "a.yaml=1"))
	must(t, os.Mkdir(filepath.Join(out, "chat/mine"), 0o755))
	render(t, out, Scope{})
	equal(t, snapshot(t, out), map[string]string{"chat/": "", "chat/mine/": ""})
}

func TestReadingCreatesNothing(t *testing.T) {
	parent := t.TempDir()
	d, err := Open(filepath.Join(parent, "out"))
	must(t, err)
	defer d.Close()
	plan, err := d.Plan([]Unit{leaf(east, "/a=1")}, Scope{})
	must(t, err)
	equal(t, summary(plan), []string{"create a"})
	_, err = d.ReadFile("a")
	equal(t, errors.Is(err, fs.ErrNotExist), true)
	wantError(t, d.Apply(t.Context(), plan), "locked directory")
	holds(t, parent)
}

func TestCancellingWhileStagingChangesNothing(t *testing.T) {
	out := newOut(t)
	render(t, out, Scope{}, leaf(east, "a.yaml=1"))
	before := snapshot(t, out)
	d, err := Lock(t.Context(), out, nil)
	must(t, err)
	defer d.Close()
	plan, err := d.Plan([]Unit{leaf(east, "a.yaml=2")}, Scope{})
	must(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	d.checkpoint = func() error { cancel(); return nil }
	equal(t, errors.Is(d.Apply(ctx, plan), context.Canceled), true)
	equal(t, snapshot(t, out), before)
	wantError(t, d.Apply(t.Context(), plan), "applied once")
}
