package siblings

import (
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/event"
)

// No entry can be added to these lists: it needs a key, it has no room, or it may be nil.

func byName(mgr ctrl.Manager) {
	dns := &addon{name: "dns", wake: make(chan event.GenericEvent)}
	roles := &addon{name: "roles", wake: make(chan event.GenericEvent)} // want "never sent on"
	_, _ = dns.setup(mgr), roles.setup(mgr)
	for _, wake := range map[string]chan event.GenericEvent{"dns": dns.wake} {
		wake <- event.GenericEvent{}
	}
}

func inArray(mgr ctrl.Manager) {
	dns := &addon{name: "dns", wake: make(chan event.GenericEvent)}
	roles := &addon{name: "roles", wake: make(chan event.GenericEvent)} // want "never sent on"
	_, _ = dns.setup(mgr), roles.setup(mgr)
	for _, wake := range [1]chan event.GenericEvent{dns.wake} {
		wake <- event.GenericEvent{}
	}
}

func optionalOwner(mgr ctrl.Manager, enabled bool) {
	dns := &addon{name: "dns", wake: make(chan event.GenericEvent)}
	_ = dns.setup(mgr)
	var roles *addon
	if enabled {
		roles = &addon{name: "roles", wake: make(chan event.GenericEvent)} // want "never sent on"
		_ = roles.setup(mgr)
	}
	for _, wake := range []chan event.GenericEvent{dns.wake} {
		wake <- event.GenericEvent{}
	}
}

func optionalChannel(mgr ctrl.Manager, enabled bool) {
	dns := &addon{name: "dns", wake: make(chan event.GenericEvent)}
	_ = dns.setup(mgr)
	var extra chan event.GenericEvent
	if enabled {
		extra = make(chan event.GenericEvent) // want "never sent on"
		_ = (&addon{name: "extra", wake: extra}).setup(mgr)
	}
	for _, wake := range []chan event.GenericEvent{dns.wake} {
		wake <- event.GenericEvent{}
	}
}

func addonIf(enabled bool) *addon {
	if !enabled {
		return nil
	}
	return &addon{name: "roles", wake: make(chan event.GenericEvent)} // want "never sent on"
}

func ownerFromAConstructor(mgr ctrl.Manager, enabled bool) {
	dns := &addon{name: "dns", wake: make(chan event.GenericEvent)}
	_ = dns.setup(mgr)
	roles := addonIf(enabled)
	if roles != nil {
		_ = roles.setup(mgr)
	}
	for _, wake := range []chan event.GenericEvent{dns.wake} {
		wake <- event.GenericEvent{}
	}
}
