// Package watch repeats a job whenever something that it read has changed.
//
// One rule keeps edits from being lost: a run counts only if all its inputs were watched
// before it began. So watches are set up afresh after any change but the saving of one file,
// and a run that finds a new input is repeated.
package watch

import (
	"context"
	"maps"
	"path/filepath"
	"sync"
	"time"

	"fleetgen/internal/base/files"

	"github.com/fsnotify/fsnotify"
)

const (
	// saving outlasts the steps of one save, such as truncating a file and then writing it.
	saving = 10 * time.Millisecond
	// quiet outlasts those of a larger change, such as a checkout.
	quiet = 100 * time.Millisecond
	// patience keeps a file that is written without pause from putting the job off for ever.
	patience = 5 * time.Second
)

// Options says what to watch besides the job's inputs. Paths are absolute, with symlinks resolved.
type Options struct {
	// Root is the highest directory that is watched for what is moved or replaced in it.
	Root string
	// Tree is watched for entries that come and go, at any depth except in dot-directories.
	Tree string
	// Files are inputs that the job does not report.
	Files []string
	// Ignore has the directories that the job writes to.
	Ignore []string
	// Polling is called once if the system refuses to send notifications.
	Polling func(cause error)

	newNotifier func() (*fsnotify.Watcher, error)
}

// Round is one run of the job.
type Round struct {
	// Input takes each file or directory that the job looks at, whether or not it exists.
	// It may be called concurrently, before or after the reading.
	Input func(path string)
	// Recheck means that no change was seen: the last run read something that was not watched yet.
	Recheck bool
}

// Run runs job at once and after each change, until ctx ends or job fails.
func Run(ctx context.Context, options Options, job func(Round) error) error {
	w := newWatcher(options)
	view := w.look()
	defer func() { view.close() }()
	for recheck := false; ctx.Err() == nil; {
		foundNew, err := w.run(job, recheck)
		if err != nil {
			return err
		}
		if !foundNew && view.wait(ctx) {
			recheck = false
			continue
		}
		recheck = foundNew && !view.notified()
		view = w.settle(ctx, view)
	}
	return nil
}

type watcher struct {
	Options
	// inputs only grows: a run that fails early says nothing of what the next one will need.
	inputs  map[string]bool
	refused bool
}

func newWatcher(options Options) *watcher {
	w := &watcher{Options: options, inputs: map[string]bool{}}
	if w.newNotifier == nil {
		w.newNotifier = fsnotify.NewWatcher
	}
	for _, path := range options.Files {
		w.inputs[path] = true
	}
	w.Ignore = nil
	for _, dir := range options.Ignore {
		if !files.Within(dir, w.Tree) { // or nothing would be left to watch
			w.Ignore = append(w.Ignore, dir)
		}
	}
	return w
}

func (w *watcher) run(job func(Round) error, recheck bool) (foundNew bool, err error) {
	var mutex sync.Mutex
	read := map[string]bool{}
	err = job(Round{Recheck: recheck, Input: func(path string) {
		mutex.Lock()
		defer mutex.Unlock()
		read[filepath.Clean(path)] = true
	}})
	mutex.Lock()
	defer mutex.Unlock()
	known := len(w.inputs)
	maps.Copy(w.inputs, read)
	return len(w.inputs) > known, err
}

// settle replaces a view with one in which nothing has changed for a moment.
func (w *watcher) settle(ctx context.Context, view *view) *view {
	for start := time.Now(); ctx.Err() == nil; {
		view.close()
		view = w.look()
		select {
		case <-ctx.Done():
		case <-time.After(quiet):
		}
		if time.Since(start) > patience || !view.notified() && (view.notifier != nil || !view.stale()) {
			break
		}
	}
	return view
}
