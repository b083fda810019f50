package graph

import "sync"

// Mirror returns a lookup that any goroutine may call. It shows what a [Watch] has heard.
func Mirror[K comparable, V any](c *Collection[K, V]) func(K) (V, bool) {
	var mu sync.RWMutex
	values := map[K]V{}
	Watch(c, func(key K, value V, present bool) {
		mu.Lock()
		defer mu.Unlock()
		if present {
			values[key] = value
		} else {
			delete(values, key)
		}
	})
	return func(key K) (V, bool) {
		mu.RLock()
		defer mu.RUnlock()
		value, present := values[key]
		return value, present
	}
}
