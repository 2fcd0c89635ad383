package evaluator

import (
	"bytes"
	"regexp"
	"strings"
	"sync"

	"fleetgen/internal/base/child"
)

const (
	crashLogBytes = 16 << 10
	summaryLines  = 3
)

var (
	outOfMemoryPattern = regexp.MustCompile(regexp.QuoteMeta(child.ErrMemory.Error()) +
		`|OutOfMemoryError|Could not (allocate|commit|reserve)|Failed to (create|reserve) the (main Isolate|heap)`)
	// Pkl outlives the death of its evaluating thread, and then never answers.
	deadThreadPattern = regexp.MustCompile(`(?m)^Exception in thread .*\n`)
	// pkl-go panics when Pkl dies; its Go stack tells the user nothing.
	goPanicPattern = regexp.MustCompile(`(?ms)^panic: .*`)
)

// crashLog keeps the start of what a worker and its Pkl print on standard error.
type crashLog struct {
	mutex   sync.Mutex
	text    bytes.Buffer
	crashed chan struct{} // closed once the text shows that no answer will come
	signal  func()
}

func newCrashLog() *crashLog {
	log := &crashLog{crashed: make(chan struct{})}
	log.signal = sync.OnceFunc(func() { close(log.crashed) })
	return log
}

func (l *crashLog) Write(data []byte) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.text.Write(data[:min(len(data), crashLogBytes-l.text.Len())])
	if outOfMemoryPattern.Match(l.text.Bytes()) || deadThreadPattern.Match(l.text.Bytes()) {
		l.signal()
	}
	return len(data), nil
}

func (l *crashLog) outOfMemory() bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return outOfMemoryPattern.Match(l.text.Bytes())
}

// summary returns the first few lines, each with its line end.
func (l *crashLog) summary() string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	lines := strings.SplitAfter(goPanicPattern.ReplaceAllString(l.text.String(), ""), "\n")
	return strings.Join(lines[:min(len(lines), summaryLines)], "")
}
