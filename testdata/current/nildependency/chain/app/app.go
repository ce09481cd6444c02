// Package app builds the instances, so the findings are its own.
package app

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"fixtures.example/current/nildependency/chain/controllers"
)

func Whole(mgr ctrl.Manager) error {
	return (&controllers.Hosts{Client: mgr.GetClient(), Recorder: mgr.GetEventRecorderFor("hosts")}).SetupWithManager(mgr)
}

func Literal(mgr ctrl.Manager) error {
	return (&controllers.Hosts{ // want "without .*Recorder"
		Client: mgr.GetClient(),
	}).SetupWithManager(mgr)
}

func Constructed(mgr ctrl.Manager) error {
	r := controllers.New(mgr.GetClient()) // want "without .*Recorder"
	return r.SetupWithManager(mgr)
}

func ConstructedAndFilled(mgr ctrl.Manager) error {
	r := controllers.New(mgr.GetClient())
	r.Recorder = mgr.GetEventRecorderFor("hosts")
	return r.SetupWithManager(mgr)
}
