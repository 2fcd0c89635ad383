package watch

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	shortestPoll = 500 * time.Millisecond
	// The pause between two scans, in multiples of a scan's duration, so that a large tree costs little when idle.
	// Scans go on beside notifications, because network and container mounts may send none.
	pauseAlone, pauseBesideNotifications = 5, 100
)

// view is the inputs at one moment, and tells when they are no longer so.
type view struct {
	watcher  *watcher
	scan     *scan
	scanTime time.Duration
	notifier *fsnotify.Watcher // nil when polling
	changed  chan struct{}     // closed by the first notification that matters
}

func (w *watcher) look() *view {
	start := time.Now()
	v := &view{watcher: w, changed: make(chan struct{})}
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
	}
}

func (v *view) listen(notifier *fsnotify.Watcher) {
	defer close(v.changed)
	for {
		select {
		case event, open := <-notifier.Events:
			if !open || v.matters(event) {
				return
			}
		case <-notifier.Errors: // events were dropped
			return
		}
	}
}

// matters leaves changes of attributes to the scans: indexers and backups cause such events by reading.
func (v *view) matters(event fsnotify.Event) bool {
	path := filepath.Clean(event.Name)
	state, known := v.scan.states[path]
	if event.Has(fsnotify.Create | fsnotify.Remove | fsnotify.Rename) {
		return known || v.scan.parents[path] || v.scan.listed[filepath.Dir(path)] && v.watcher.counts(path)
	}
	return event.Has(fsnotify.Write) && state.inode != 0
}

func (v *view) notified() bool {
	select {
	case <-v.changed:
		return true
	default:
		return false
	}
}

func (v *view) stale() bool {
	return !maps.Equal(v.scan.states, v.watcher.scan(func(string) {}).states)
}

func (v *view) wait(ctx context.Context) {
	pause := v.scanTime * pauseBesideNotifications
	if v.notifier == nil {
		pause = v.scanTime * pauseAlone
	}
	for {
		select {
		case <-ctx.Done():
			return
		case <-v.changed:
			return
		case <-time.After(max(pause, shortestPoll)):
			if v.stale() {
				return
			}
		}
	}
}
