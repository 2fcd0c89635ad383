package outdir

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// tester is what testing.TB and rapid.T share.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

func must(t tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func equal[T any](t tester, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("\n got %+v\nwant %+v", got, want)
	}
}

func wantError(t tester, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("got error %v, want one with %q", err, part)
		}
	}
}

func newOut(t testing.TB) string {
	return filepath.Join(t.TempDir(), "out")
}

// leaf takes files as "name=content"; a name that starts with a slash is relative to out.
func leaf(owner string, files ...string) Unit {
	unit := Unit{Owner: owner, Index: path.Base(owner), Folder: owner}
	for _, file := range files {
		name, content, _ := strings.Cut(file, "=")
		name, absolute := strings.CutPrefix(name, "/")
		if !absolute {
			name = owner + "/" + name
		}
		unit.Files = append(unit.Files, File{Path: name, Data: []byte(content)})
	}
	return unit
}

func only(owners ...string) Scope {
	return Scope{Covers: func(owner string) bool { return slices.Contains(owners, owner) }}
}

// run locks, plans and applies; checkpoint may be nil.
func run(out string, scope Scope, units []Unit, checkpoint func() error) (*Plan, error) {
	d, err := Lock(context.Background(), out, nil)
	if err != nil {
		return nil, err
	}
	defer func() { _ = d.Close() }()
	if checkpoint != nil {
		d.checkpoint = checkpoint
	}
	plan, err := d.Plan(units, scope)
	if err != nil {
		return nil, err
	}
	return plan, d.Apply(context.Background(), plan)
}

func render(t tester, out string, scope Scope, units ...Unit) *Plan {
	t.Helper()
	plan, err := run(out, scope, units, nil)
	must(t, err)
	return plan
}

func put(t tester, out, name, content string) {
	t.Helper()
	file := filepath.Join(out, name)
	must(t, os.MkdirAll(filepath.Dir(file), 0o755))
	must(t, os.WriteFile(file, []byte(content), 0o644))
}

// snapshot maps files to their content, and folders, with a final slash, to "".
func snapshot(t tester, out string) map[string]string {
	t.Helper()
	tree := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(out), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == ".":
			return nil
		case err != nil:
		case entry.IsDir():
			tree[name+"/"] = ""
		case entry.Type().IsRegular():
			var data []byte
			data, err = os.ReadFile(filepath.Join(out, name))
			tree[name] = string(data)
		default:
			tree[name] = entry.Type().String()
		}
		return err
	}))
	return tree
}

// holds checks that out has exactly these "path=content" files and their folders, beside the index.
func holds(t tester, out string, files ...string) {
	t.Helper()
	got, want := snapshot(t, out), map[string]string{}
	for name := range got {
		if name == ".fleetgen/" || path.Dir(name) == ".fleetgen" && path.Ext(name) == ".index" {
			delete(got, name)
		}
	}
	for _, file := range files {
		name, content, _ := strings.Cut(file, "=")
		want[name] = content
		for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
			want[folder+"/"] = ""
		}
	}
	equal(t, got, want)
}

func summary(plan *Plan) []string {
	var lines []string
	for _, change := range plan.Changes {
		line := change.Action.String() + " " + change.Path
		if change.Edited {
			line += " edited"
		}
		if change.Adopted {
			line += " adopted"
		}
		lines = append(lines, line)
	}
	return lines
}
