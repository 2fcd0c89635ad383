package parallel

import "sync"

// Memo does the work for each key once, however many goroutines ask, and keeps failures too. The zero value is ready.
type Memo[K comparable, V any] struct{ results sync.Map }

// Get returns what work gave the first time that key was asked for.
func (m *Memo[K, V]) Get(key K, work func() (V, error)) (V, error) {
	once, known := m.results.Load(key)
	if !known {
		once, _ = m.results.LoadOrStore(key, sync.OnceValues(work))
	}
	return once.(func() (V, error))()
}
