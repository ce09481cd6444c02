// Package bus knows nothing of Kubernetes.
package bus

type Bus[T any] struct{ handlers []func(T) }

func (b *Bus[T]) On(handler func(T)) { b.handlers = append(b.handlers, handler) }

func (b *Bus[T]) Emit(event T) {
	for _, handle := range b.handlers {
		go handle(event)
	}
}

type Job struct {
	Run     func() error
	Enabled bool
}

var Jobs = map[string]*Job{}

func RunAll() {
	for _, job := range Jobs {
		if job.Enabled {
			_ = job.Run()
		}
	}
}
