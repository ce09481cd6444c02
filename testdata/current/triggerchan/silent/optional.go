package silent

import (
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

// Features are wired only if they are switched on.
type Features struct {
	Early, Late chan event.GenericEvent
}

func wire(c controller.Controller, on bool) (*Features, error) {
	f := &Features{Early: make(chan event.GenericEvent)}
	if !on {
		return f, nil
	}
	f.Late = make(chan event.GenericEvent)
	go func() {
		f.Early <- event.GenericEvent{}
		f.Late <- event.GenericEvent{}
	}()
	if err := c.Watch(source.Channel(f.Early, &handler.EnqueueRequestForObject{})); err != nil {
		return nil, err
	}
	return f, c.Watch(source.Channel(f.Late, &handler.EnqueueRequestForObject{}))
}

// SwitchedOff uses neither channel, on purpose.
func SwitchedOff(c controller.Controller) {
	if _, err := wire(c, false); err != nil {
		ctrl.Log.Error(err, "wiring")
	}
}
