package watch

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"fleetgen/internal/base/files"

	"github.com/fsnotify/fsnotify"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(text), 0o644))
}

func project(t *testing.T) Options {
	root := files.RealPath(t.TempDir())
	write(t, root+"/fleet/app/fleet.pkl", "")
	return Options{Root: root, Tree: root + "/fleet", Ignore: []string{root + "/fleet/build/out"}, Polling: func(error) {}}
}

// Each edit is made inside a run, after the reading and before the input is reported.
func TestNoEditIsLost(t *testing.T) {
	for _, mode := range []string{"notified", "polling"} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			options, warnings, wantWarnings := project(t), 0, 0
			options.Polling = func(error) { warnings++ }
			if mode == "polling" {
				options.newNotifier = func() (*fsnotify.Watcher, error) { return nil, syscall.EMFILE }
				wantWarnings = 1
			}
			input, target := options.Root+"/data/deep/value", options.Root+"/elsewhere/value"
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			next := map[string]func(){
				"":    func() { write(t, input, "one") },
				"one": func() { write(t, input, "two") },
				"two": func() { must(t, os.RemoveAll(options.Root+"/data")) },
				"gone": func() {
					write(t, target, "linked")
					must(t, os.MkdirAll(filepath.Dir(input), 0o755))
					must(t, os.Symlink(target, input))
				},
				"linked": func() { write(t, target, "last") },
				"last":   cancel,
			}
			last := ""
			must(t, Run(ctx, options, func(round Round) error {
				data, err := os.ReadFile(input)
				if err != nil && last != "" {
					data = []byte("gone")
				}
				last = string(data)
				next[last]()
				round.Input(input)
				return nil
			}))
			if last != "last" || warnings != wantWarnings {
				t.Errorf("last read %q, with %d warnings", last, warnings)
			}
		})
	}
}

func TestWhatCountsAsAChange(t *testing.T) {
	for path, want := range map[string]bool{
		"fleet/app/fleet.pkl":      true,
		"fleet/new":                true,
		"data/absent.yaml":         true,
		"globbed/new.yaml":         true,
		"data/other.yaml":          false,
		"fleet/watch.log":          false,
		"fleet/.git/index":         false,
		"fleet/app/.fleet.pkl.swp": false,
		"fleet/app/.#fleet.pkl":    false,
		"fleet/app/fleet.pkl~":     false,
		"globbed/4913":             false,
		"fleet/build/out/a.yaml":   false,
	} {
		t.Run(path, func(t *testing.T) {
			options := project(t)
			for _, old := range []string{
				"fleet/watch.log", "fleet/.git/HEAD", "fleet/build/out/old.yaml", "globbed/old.yaml", "data/old.yaml",
			} {
				write(t, filepath.Join(options.Root, old), "")
			}
			options.Files = []string{options.Root + "/data/absent.yaml", options.Root + "/globbed"}
			view := newWatcher(options).look()
			defer view.close()
			path := filepath.Join(options.Root, path)
			event := fsnotify.Event{Name: path, Op: fsnotify.Write}
			if _, err := os.Stat(path); err != nil {
				event.Op = fsnotify.Create
			}
			write(t, path, "edited")
			if matters, stale := view.matters(event), view.stale(); matters != want || stale != want {
				t.Errorf("by notification %v, by scan %v, want %v", matters, stale, want)
			}
			if want {
				select {
				case <-view.changes:
				case <-time.After(time.Minute):
					t.Error("no notification came")
				}
			}
		})
	}
}

func TestOnlyASaveKeepsTheView(t *testing.T) {
	for name, c := range map[string]struct {
		script string
		want   bool
	}{
		"in place":           {"echo new >fleet.pkl", true},
		"by a rename":        {"echo new >tmp1 && mv tmp1 fleet.pkl", true},
		"emptied":            {": >fleet.pkl", false},
		"removed":            {"rm fleet.pkl", false},
		"two files":          {"echo new | tee fleet.pkl >other.pkl", false},
		"and a new file":     {"echo new | tee fleet.pkl >third.pkl", false},
		"and a new folder":   {"mkdir dev && echo new >fleet.pkl", false},
		"and a lost file":    {"rm notes && echo new >fleet.pkl", false},
		"a folder made anew": {"rmdir prod && mkdir prod && echo new >fleet.pkl", false},
		"turned into a link": {"ln -sf other.pkl fleet.pkl", false},
		"a link's target":    {"echo new >target", false},
	} {
		t.Run(name, func(t *testing.T) {
			options := project(t)
			app := options.Tree + "/app"
			for _, file := range []string{"fleet.pkl", "other.pkl", "notes", "target"} {
				write(t, filepath.Join(app, file), "old")
			}
			must(t, os.Mkdir(app+"/prod", 0o755))
			must(t, os.Symlink("target", app+"/link"))
			options.Files = []string{app + "/link"}
			view := newWatcher(options).look()
			defer view.close()
			edit := exec.CommandContext(t.Context(), "sh", "-c", c.script)
			edit.Dir = app
			must(t, edit.Run())
			// The last notification is known, so that the test need not guess how long they take.
			last := options.Tree + "/last"
			write(t, last, "")
			must(t, os.Remove(last))
			touched := map[string]bool{}
			for !touched[last] {
				touched[<-view.changes] = true
			}
			view.mutex.Lock()
			saved := view.scan.takeSave(touched)
			view.mutex.Unlock()
			if saved != c.want || saved && view.stale() {
				t.Errorf("taken for a save: %v; stale: %v", saved, view.stale())
			}
		})
	}
}
