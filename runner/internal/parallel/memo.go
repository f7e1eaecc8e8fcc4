package parallel

import "sync"

// Memo does the work for each key once, however many goroutines ask for it. The zero value is ready to use.
type Memo[Key comparable, Value any] struct {
	known sync.Map
}

// Get returns the key's value. If there is none yet it calls work, which must not ask for the same key.
func (m *Memo[Key, Value]) Get(key Key, work func() Value) Value {
	once, found := m.known.Load(key)
	if !found {
		once, _ = m.known.LoadOrStore(key, sync.OnceValue(work))
	}
	return once.(func() Value)()
}
