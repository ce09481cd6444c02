// Package lazy makes channels on first use, or on one branch.
package lazy

import (
	"sync"

	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

type wakeups = chan event.GenericEvent

func watch(c controller.Controller, wake wakeups) {
	_ = c.Watch(source.Channel(wake, &handler.EnqueueRequestForObject{}))
}

type topics map[string]wakeups

func (t topics) named(name string) wakeups {
	wake, known := t[name]
	if !known {
		wake = make(wakeups)
		t[name] = wake
	}
	return wake
}

func SameTopic(c controller.Controller) {
	t := topics{}
	watch(c, t.named("pods"))
	t.named("pods") <- event.GenericEvent{}
}

type single struct {
	once sync.Once
	wake wakeups
}

func (s *single) get() wakeups {
	s.once.Do(func() { s.wake = make(wakeups) })
	return s.wake
}

func SameOnce(c controller.Controller) {
	s := &single{}
	watch(c, s.get())
	s.get() <- event.GenericEvent{}
}

func OneBranch(c controller.Controller, standby bool) {
	var wake wakeups
	if standby {
		wake = make(wakeups, 1)
		wake <- event.GenericEvent{}
	}
	watch(c, wake) // want "made only on the branch"
}

func WatchedOnThatBranch(c controller.Controller, standby func() bool) {
	var wake wakeups
	if standby() {
		wake = make(wakeups, 1)
		wake <- event.GenericEvent{}
	}
	if standby() {
		watch(c, wake)
	}
}

func NoHandler(c controller.Controller, wake wakeups) error {
	return c.Watch(source.Channel(wake, nil)) // want "nil handler"
}
