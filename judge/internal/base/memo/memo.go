// Package memo remembers the results of slow work for the life of a command.
package memo

import (
	"math"
	"sync"
	"time"
)

// Map computes each value once, however many goroutines ask. It does not
// remember errors, so a passing fault is tried again. The zero value is ready.
type Map[K comparable, V any] struct {
	entries sync.Map
}

type entry[V any] struct {
	sync.Mutex
	value V
	known time.Time // since when; zero until then
}

const forever time.Duration = math.MaxInt64

// Get returns the value for key, calling compute if none is known yet.
func (m *Map[K, V]) Get(key K, compute func() (V, error)) (V, error) {
	return m.GetRecent(key, forever, compute)
}

// GetRecent is Get for a value that goes stale at an age.
func (m *Map[K, V]) GetRecent(key K, age time.Duration, compute func() (V, error)) (V, error) {
	found, ok := m.entries.Load(key)
	if !ok {
		found, _ = m.entries.LoadOrStore(key, &entry[V]{})
	}
	return found.(*entry[V]).get(age, compute)
}

func (e *entry[V]) get(age time.Duration, compute func() (V, error)) (_ V, err error) {
	e.Lock()
	defer e.Unlock()
	if e.known.IsZero() || time.Since(e.known) >= age {
		e.known = time.Time{}
		e.value, err = compute()
		if err == nil {
			e.known = time.Now()
		}
	}
	return e.value, err
}
