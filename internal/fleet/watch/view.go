package watch

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	shortestPoll = 500 * time.Millisecond
	// The pause between two scans, in multiples of a scan's duration, so that a large tree costs little when idle.
	// Scans go on beside notifications, because network and container mounts may send none.
	pauseAlone, pauseBesideNotifications = 5, 100
	// maxSteps is more notifications than one save causes.
	maxSteps = 64
)

// view is the inputs at one moment, and tells when they are no longer so.
type view struct {
	watcher  *watcher
	mutex    sync.Mutex // for scan.states, which only the listener reads from another goroutine
	scan     *scan
	scanTime time.Duration
	notifier *fsnotify.Watcher // nil when polling
	changes  chan string       // the path of each notification that matters; empty if some were lost
	closed   chan struct{}
}

func (w *watcher) look() *view {
	start := time.Now()
	v := &view{watcher: w, changes: make(chan string, maxSteps), closed: make(chan struct{})}
	if !w.refused {
		var err error
		v.notifier, err = w.newNotifier()
		if err != nil {
			v.fallBack(err)
		}
	}
	v.scan = w.scan(v.subscribe)
	v.scanTime = time.Since(start)
	if v.notifier != nil {
		go v.listen(v.notifier)
	}
	return v
}

func (v *view) subscribe(dir string) {
	if v.notifier == nil {
		return
	}
	// The watch on its parent tells when such a directory can be read.
	err := v.notifier.Add(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) &&
		!errors.Is(err, fs.ErrPermission) && !errors.Is(err, syscall.ELOOP) {
		v.fallBack(err)
	}
}

// fallBack gives all watches back, since other programs are short of them too.
func (v *view) fallBack(cause error) {
	v.close()
	v.watcher.refused = true
	v.watcher.Polling(cause)
}

func (v *view) close() {
	if v.notifier != nil {
		_ = v.notifier.Close() // nothing was written
		v.notifier = nil
		close(v.closed)
	}
}

func (v *view) listen(notifier *fsnotify.Watcher) {
	for open := true; open; {
		var event fsnotify.Event
		select {
		case event, open = <-notifier.Events:
			if open && !v.matters(event) {
				continue
			}
		case _, open = <-notifier.Errors: // events were dropped
		}
		select {
		case v.changes <- event.Name:
		case <-v.closed:
			return
		}
	}
}

// matters leaves changes of attributes to the scans: indexers and backups cause such events by reading.
func (v *view) matters(event fsnotify.Event) bool {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	path := filepath.Clean(event.Name)
	state, known := v.scan.states[path]
	if event.Has(fsnotify.Create | fsnotify.Remove | fsnotify.Rename) {
		return known || v.scan.parents[path] || v.scan.listed[filepath.Dir(path)] && v.watcher.counts(path)
	}
	return event.Has(fsnotify.Write) && state.inode != 0
}

func (v *view) notified() bool { return len(v.changes) > 0 }

func (v *view) stale() bool {
	return !maps.Equal(v.scan.states, v.watcher.scan(func(string) {}).states)
}

// wait returns at the next change. It reports whether that was only a save, after which the view is still good.
func (v *view) wait(ctx context.Context) (saved bool) {
	pause := v.scanTime * pauseBesideNotifications
	if v.notifier == nil {
		pause = v.scanTime * pauseAlone
	}
	for {
		select {
		case <-ctx.Done():
			return false
		case path := <-v.changes:
			return v.awaitSave(path)
		case <-time.After(max(pause, shortestPoll)):
			if v.stale() {
				return false
			}
		}
	}
}

// awaitSave lets the steps of a save pass. Watching a large tree anew takes as long as the job, so it is worth telling
// a save from other changes.
func (v *view) awaitSave(first string) (saved bool) {
	touched := map[string]bool{filepath.Clean(first): true}
	for range maxSteps {
		select {
		case path := <-v.changes:
			touched[filepath.Clean(path)] = true
		case <-time.After(saving):
			v.mutex.Lock()
			defer v.mutex.Unlock()
			return !touched["."] && v.scan.takeSave(touched)
		}
	}
	return false
}
