package evaluator

import (
	"crypto/rand"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/vmihailenco/msgpack/v5"

	"fleetgen/internal/base/cache"
)

// traceLog lets a cached run with Sources yield, over all its modules, the traces that an uncached one would.
// Probes report through traces, and a caller draws conclusions from one that is missing.
//
// Pkl evaluates a shared value once, so its trace comes only with the first module that needs it. When that module
// changes, the trace is gone, though the others may still need the value. So each result names the run that made it,
// and each run keeps a list of all its traces. A result counts only if those of them that lie in its inputs come again.
type traceLog struct {
	run  string // names this run
	root string

	mutex sync.Mutex
	heard map[trace]bool // from Pkl, in this run
}

// trace stands for a message.
type trace struct {
	File   string // from the root; empty if it is not known
	Digest cache.Key
}

// newTraceLog is nil for a run without Sources, in which traces are only shown.
func newTraceLog(setup setup) *traceLog {
	if len(setup.Sources) == 0 {
		return nil
	}
	return &traceLog{run: rand.Text(), root: setup.Root + "/", heard: map[trace]bool{}}
}

func (l *traceLog) addTo(traces map[trace]bool, messages []Message) {
	for _, message := range messages {
		if message.Trace {
			digest := cache.KeyOf(strconv.Itoa(message.Line), message.Text)
			traces[trace{strings.TrimPrefix(message.File, l.root), digest}] = true
		}
	}
}

// hear returns the name of the run.
func (l *traceLog) hear(messages []Message) (run string) {
	if l == nil {
		return ""
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.addTo(l.heard, messages)
	return l.run
}

// keepTraces runs when Pkl is done. Until then, no other run can use this one's results.
func (m *resultCache) keepTraces() {
	if m.traces == nil || m.salt == "" {
		return
	}
	if content, err := msgpack.Marshal(slices.Collect(maps.Keys(m.traces.heard))); err == nil {
		m.store.Put(cache.KeyOf("traces", m.traces.run), content)
	}
}

// sift runs once the misses are evaluated. It makes misses of the hits that may lack a trace which no result has.
func (m *resultCache) sift(hits []Result) (sound []Result, misses []string) {
	current := maps.Clone(m.traces.heard)
	byRun := map[string][]Result{}
	for _, hit := range hits {
		m.traces.addTo(current, hit.Messages)
		byRun[hit.run] = append(byRun[hit.run], hit)
	}
	for run, results := range byRun {
		lost := m.filesOfLostTraces(run, current)
		for _, hit := range results {
			if len(lost) > 0 && m.missIfLoads(hit.Module, lost) {
				misses = append(misses, hit.Module)
			} else {
				sound = append(sound, hit)
			}
		}
	}
	slices.Sort(misses)
	return sound, misses
}

// anyFile stands for a file that is not known.
const anyFile = ""

func (m *resultCache) filesOfLostTraces(run string, current map[trace]bool) map[string]bool {
	var earlier []trace
	if content, hit := m.store.Get(cache.KeyOf("traces", run)); !hit || msgpack.Unmarshal(content, &earlier) != nil {
		return map[string]bool{anyFile: true}
	}
	files := map[string]bool{}
	for _, each := range earlier {
		if !current[each] {
			files[each.File] = true
		}
	}
	return files
}

func (m *resultCache) missIfLoads(module string, files map[string]bool) (missed bool) {
	of, err := m.snapshot.Of(module, m.project...)
	if err != nil {
		return true
	}
	missed = files[anyFile]
	for file := range of.Files() {
		missed = missed || files[strings.TrimPrefix(file, m.traces.root)]
	}
	if missed {
		m.missed[module] = of
	}
	return missed
}
