package evaluator

import (
	"path/filepath"
	"slices"
	"sync"

	"github.com/vmihailenco/msgpack/v5"

	"fleetgen/internal/base/cache"
	"fleetgen/internal/base/parallel"
	"fleetgen/internal/pkl/deps"
)

// resultCache is one run's use of the cache: it recalls results by their inputs, and keeps new ones.
type resultCache struct {
	store    *cache.Store
	snapshot *deps.Snapshot
	root     string
	salt     string   // stands for all that the modules share; empty if that cannot be known
	project  []string // the modules that each one is evaluated with
	onInput  func(path string)
	traces   *traceLog

	mutex     sync.Mutex
	missed    map[string]*deps.Inputs
	warnings  []Message // those that Pkl gives once per process, to whichever module comes first
	unsettled []unsettled
}

// unsettled is an entry whose key depends on computed reads that Pkl may yet make.
type unsettled struct {
	inputs  *deps.Inputs
	hitAt   cache.Key
	content []byte
}

func newResultCache(store *cache.Store, setup setup, pklVersion string, onInput func(string)) *resultCache {
	m := &resultCache{store: store, root: setup.Root, onInput: onInput, missed: map[string]*deps.Inputs{}}
	m.snapshot = newSnapshot(setup, onInput, m.recallRequests)
	m.traces = newTraceLog(setup)
	salt, known := saltOf(setup, pklVersion)
	if known && setup.Project != "" {
		dependencies, modules, err := m.snapshot.Dependencies(setup.Project)
		salt, known = salt+string(dependencies[:]), err == nil
		m.project = append(modules, filepath.Join(setup.Project, "PklProject"))
	}
	if known {
		m.salt = salt
	}
	return m
}

func newSnapshot(setup setup, onInput func(string), recall func(deps.Digest) []deps.Request) *deps.Snapshot {
	sandbox := &files{root: setup.Root, limit: setup.Limits.FileBytes}
	return deps.New(deps.Options{
		Root:    setup.Root,
		Sources: setup.Sources,
		Read:    sandbox.load,
		List:    sandbox.list,
		Recall:  recall,
		OnInput: onInput,
	})
}

func (m *resultCache) key(kind string, digest deps.Digest) cache.Key {
	return cache.KeyOf(kind, m.salt, string(digest[:]))
}

func (m *resultCache) resultKey(of *deps.Inputs) cache.Key { return m.key("result", of.Digest()) }

func (m *resultCache) recallRequests(module deps.Digest) (requests []deps.Request) {
	if content, hit := m.store.Get(m.key("requests", module)); !hit || msgpack.Unmarshal(content, &requests) != nil {
		return nil
	}
	return requests
}

// recall returns the zero result for a miss.
func (m *resultCache) recall(module string) Result {
	if m.salt == "" {
		return Result{}
	}
	of, err := m.snapshot.Of(module, m.project...)
	if err != nil {
		return Result{}
	}
	key := m.resultKey(of)
	content, _ := m.store.Get(key)
	result, hit := decodeEntry(content, module, m.root)

	m.mutex.Lock()
	defer m.mutex.Unlock()
	if !hit {
		m.missed[module] = of
	} else if !of.Settled() {
		m.unsettled = append(m.unsettled, unsettled{inputs: of, hitAt: key, content: content})
	}
	return result
}

// saw is told what Pkl has read, before the results that may rest on it.
func (m *resultCache) saw(observations []deps.Observation) {
	tellInputs(observations, m.onInput)
	m.snapshot.Confirm(observations)
}

func (m *resultCache) keep(result Result) {
	result.run = m.traces.hear(result.Messages)
	m.mutex.Lock()
	of := m.missed[result.Module]
	delete(m.missed, result.Module)
	for _, message := range result.Messages {
		if !message.Trace && !slices.Contains(m.warnings, message) {
			m.warnings = append(m.warnings, message)
		}
	}
	shared := m.warnings
	m.mutex.Unlock()
	if of == nil || result.Err != nil || !m.snapshot.Trusted() {
		return
	}

	// A later run may select this module without the one that happened to get a shared warning.
	result.Messages = slices.Clone(result.Messages)
	for _, warning := range shared {
		if !slices.Contains(result.Messages, warning) && (warning.File == "" || of.Includes(warning.File)) {
			result.Messages = append(result.Messages, warning)
		}
	}
	switch content, portable := encodeEntry(result, m.root); {
	case !portable:
	case of.Settled():
		m.store.Put(m.resultKey(of), content)
	default:
		m.mutex.Lock()
		defer m.mutex.Unlock()
		m.unsettled = append(m.unsettled, unsettled{inputs: of, content: content})
	}
}

// keepUnsettled runs when Pkl is done. Hits move to their new keys too, or the next run would miss them.
func (m *resultCache) keepUnsettled() {
	if m.salt == "" {
		return
	}
	for module, requests := range m.snapshot.Learned() {
		if content, err := msgpack.Marshal(requests); err == nil {
			m.store.Put(m.key("requests", module), content)
		}
	}
	parallel.Do(len(m.unsettled), func(i int) {
		if key := m.resultKey(m.unsettled[i].inputs); key != m.unsettled[i].hitAt {
			m.store.Put(key, m.unsettled[i].content)
		}
	})
}
