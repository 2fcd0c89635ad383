package change

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// describe gives the mode, and the content or target, of everything in dir.
func describe(t *testing.T, dir string) map[string]string {
	t.Helper()
	found := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		must(t, err)
		info, err := os.Lstat(dir + "/" + name)
		must(t, err)
		content, _ := os.ReadFile(dir + "/" + name)
		target, _ := os.Readlink(dir + "/" + name)
		found[name] = fmt.Sprintf("%v %s%s", info.Mode(), content, target)
		return nil
	}))
	return found
}

// everyKind returns a directory, and a set that changes it in every way.
func everyKind(t *testing.T) (string, *Set) {
	t.Helper()
	dir := t.TempDir()
	must(t, os.MkdirAll(dir+"/old/deep", 0o700))
	for _, name := range []string{"private", "taken", "old/deep/gone"} {
		must(t, os.WriteFile(dir+"/"+name, []byte("mine"), 0o600))
	}
	must(t, os.Symlink("taken", dir+"/link"))
	set := &Set{Within: dir}
	set.Remove(dir + "/old/deep/gone")
	set.Remove(dir + "/absent")
	set.Create(dir+"/a/b/new", []byte("new"))
	set.Replace(dir+"/private", []byte("new"))
	set.Replace(dir+"/link", []byte("new"))
	set.Replace(dir+"/a/other", []byte("new"))
	return dir, set
}

func TestApplyAndUndo(t *testing.T) {
	dir, set := everyKind(t)
	before := describe(t, dir)
	applied, err := set.Apply()
	must(t, err)
	after := describe(t, dir)
	names := strings.Join(slices.Sorted(maps.Keys(after)), " ")
	if names != ". a a/b a/b/new a/other link private taken" ||
		after["private"] != "-rw------- new" || after["taken"] != before["taken"] || after["link"] != after["a/b/new"] {
		t.Errorf("applied: %v", after)
	}
	must(t, applied.Undo())
	if undone := describe(t, dir); !maps.Equal(undone, before) {
		t.Errorf("undone: %v, want %v", undone, before)
	}
}

func TestAFailureChangesNothing(t *testing.T) {
	for why, add := range map[string]func(set *Set, dir string){
		"taken: cannot be written":   func(set *Set, dir string) { set.Create(dir+"/taken", nil) },
		"taken/x: cannot be written": func(set *Set, dir string) { set.Replace(dir+"/taken/x", nil) },
		"a/b: cannot be written":     func(set *Set, dir string) { set.Replace(dir+"/a/b", nil) },
		"a: cannot be removed":       func(set *Set, dir string) { set.Remove(dir + "/a") },
		"leads out of":               func(set *Set, dir string) { set.Create(dir+"/outside/x", nil) },
	} {
		dir, set := everyKind(t)
		must(t, os.Symlink(t.TempDir(), dir+"/outside"))
		before := describe(t, dir)
		add(set, dir)
		if _, err := set.Apply(); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("want an error with %q, got: %v", why, err)
		}
		if after := describe(t, dir); !maps.Equal(after, before) {
			t.Errorf("%s: left %v, want %v", why, after, before)
		}
	}
}
