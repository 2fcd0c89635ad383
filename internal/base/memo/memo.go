// Package memo does a piece of work once, however many goroutines ask for it.
package memo

import "sync"

// Map keeps each key's result, failures too. The zero value is ready.
type Map[K comparable, V any] struct{ results sync.Map }

// Get returns what work gave the first time that key was asked for.
func (m *Map[K, V]) Get(key K, work func() (V, error)) (V, error) {
	once, _ := m.results.LoadOrStore(key, sync.OnceValues(work))
	return once.(func() (V, error))()
}
