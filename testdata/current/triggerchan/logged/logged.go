// Package logged hands the owner of a channel to a library's logger, behind an interface of its own.
package logged

import (
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

type Logger interface {
	Info(message string, pairs ...any)
}

type addon struct{ Events chan event.GenericEvent }

func (a *addon) setUp(mgr ctrl.Manager, log Logger) {
	log.Info("setting up", "addon", a)
	_ = ctrl.NewControllerManagedBy(mgr).WatchesRawSource(source.Channel(a.Events, &handler.EnqueueRequestForObject{})).Complete(nil)
}

func Unfed(mgr ctrl.Manager) {
	a := &addon{Events: make(chan event.GenericEvent)} // want "never sent on"
	a.setUp(mgr, ctrl.Log.WithName("addon"))
}

// A logger that is not known may do anything with the channel.
func UnknownLogger(mgr ctrl.Manager, loggers chan Logger) {
	a := &addon{Events: make(chan event.GenericEvent)}
	a.setUp(mgr, <-loggers)
}
