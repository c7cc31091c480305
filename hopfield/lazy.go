package hopfield

import "sync"

// A lazy value is made on first use. Unlike [sync.OnceValue] it allocates
// nothing, which counts when a sweep stores thousands of tiny networks.
type lazy[T any] struct {
	once  sync.Once
	value T
}

func (l *lazy[T]) get(build func() T) T {
	l.once.Do(func() { l.value = build() })
	return l.value
}
