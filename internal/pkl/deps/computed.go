package deps

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"sync"

	"fleetgen/internal/base/cache"
)

// A module that has made more distinct requests than this starts afresh, so that the list cannot grow for ever.
const maxRecalled = 50_000

// computedReads is every request that one module's computed reads are known to have made, for any leaf.
// All who import the module are charged with all of them. The list is part of their digests,
// so one that was lost or cut short causes a miss, never a wrong hit.
type computedReads struct {
	mutex    sync.Mutex
	requests map[Request]resolution
	grown    bool
	digested *Digest
}

func (s *Snapshot) recall(path string, module Digest) *computedReads {
	reads := &computedReads{requests: map[Request]resolution{}}
	if recalled := s.options.Recall(module); len(recalled) <= maxRecalled {
		for _, request := range recalled {
			if found, err := s.resolve(path, request); err == nil {
				reads.requests[request] = found
			}
		}
	}
	return reads
}

func (s *Snapshot) learn(path string, request Request) {
	known, _ := s.computing.Load(path)
	m, expected := known.(*module)
	found, err := s.resolve(path, request)
	if !expected || err != nil {
		s.distrusted.Store(true)
		return
	}
	reads := m.computed
	reads.mutex.Lock()
	defer reads.mutex.Unlock()
	if _, has := reads.requests[request]; !has {
		reads.requests[request], reads.grown, reads.digested = found, true, nil
	}
}

// Learned returns the requests of each module whose list has grown. Call it once Pkl is done.
func (s *Snapshot) Learned() map[Digest][]Request {
	learned := map[Digest][]Request{}
	for _, known := range s.computing.Range {
		if m := known.(*module); m.computed.grown {
			learned[m.digest] = m.computed.sorted()
		}
	}
	return learned
}

func (r *computedReads) sorted() []Request {
	return slices.SortedFunc(maps.Keys(r.requests), func(a, b Request) int { return cmp.Compare(a.text(), b.text()) })
}

func (r Request) text() string { return strconv.FormatBool(r.Glob) + r.Target }

func (r *computedReads) digest() Digest {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.digested == nil {
		var parts []string
		for _, request := range r.sorted() {
			found := r.requests[request]
			parts = append(parts, request.text(), string(found.digest[:]))
		}
		r.digested = new(cache.KeyOf(parts...))
	}
	return *r.digested
}

func (r *computedReads) includes(file string) bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, found := range r.requests {
		if slices.Contains(found.files, file) {
			return true
		}
	}
	return false
}
