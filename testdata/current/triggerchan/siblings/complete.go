package siblings

import (
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/event"
)

func newAddon(name string) *addon { return &addon{name: name, wake: make(chan event.GenericEvent)} }

// AllListed builds its controllers with one constructor, and lists them all.
func AllListed(mgr ctrl.Manager) error {
	dns, proxy := newAddon("dns"), newAddon("proxy")
	byName := map[string]chan event.GenericEvent{"dns": dns.wake}
	byName["proxy"] = proxy.wake
	go func() {
		for _, trigger := range byName {
			trigger <- event.GenericEvent{Object: &corev1.Pod{}}
		}
	}()
	if err := dns.setup(mgr); err != nil {
		return err
	}
	return proxy.setup(mgr)
}

func Appended(mgr ctrl.Manager, names []string) error {
	var triggers []chan event.GenericEvent
	for _, name := range names {
		a := newAddon(name)
		if err := a.setup(mgr); err != nil {
			return err
		}
		triggers = append(triggers, a.wake)
	}
	for _, trigger := range triggers {
		trigger <- event.GenericEvent{Object: &corev1.Pod{}}
	}
	return nil
}
