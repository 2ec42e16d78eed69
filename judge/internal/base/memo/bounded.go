package memo

import (
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// Bounded is a Map that forgets the least recently used of its values, for keys that users choose.
type Bounded[K comparable, V any] struct {
	mu      sync.Mutex
	entries *simplelru.LRU[K, *entry[V]]
}

// NewBounded returns one that keeps so many values, which must be at least one.
func NewBounded[K comparable, V any](size int) *Bounded[K, V] {
	entries, _ := simplelru.NewLRU[K, *entry[V]](size, nil) // It refuses only a size below one.
	return &Bounded[K, V]{entries: entries}
}

// Get returns the value for key, calling compute if none is known.
func (b *Bounded[K, V]) Get(key K, compute func() (V, error)) (V, error) {
	b.mu.Lock()
	e, isKept := b.entries.Get(key)
	if !isKept {
		e = &entry[V]{}
		b.entries.Add(key, e)
	}
	b.mu.Unlock()
	return e.get(forever, compute)
}
