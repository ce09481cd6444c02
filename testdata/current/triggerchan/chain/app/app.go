// Package app builds the instances, so the findings are its own.
package app

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/event"

	"fixtures.example/current/triggerchan/chain/controllers"
)

func Literals(ctx context.Context, mgr ctrl.Manager) error {
	fed := &controllers.Addon{Name: "fed", Trigger: make(chan event.GenericEvent)}
	if err := fed.SetupWithManager(mgr); err != nil {
		return err
	}
	go fed.Wake(ctx)

	unfed := &controllers.Addon{Name: "unfed", Trigger: make(chan event.GenericEvent)} // want "never sent on"
	return unfed.SetupWithManager(mgr)
}

func Constructed(ctx context.Context, mgr ctrl.Manager) error {
	fed := controllers.New("fed")
	if err := fed.SetupWithManager(mgr); err != nil {
		return err
	}
	go fed.Wake(ctx)

	unfed := controllers.New("unfed") // want "never sent on"
	return unfed.SetupWithManager(mgr)
}

func MadeBySetup(ctx context.Context, mgr ctrl.Manager) error {
	fed := &controllers.Addon{Name: "fed"}
	if err := fed.MakeAndSetup(mgr); err != nil {
		return err
	}
	go fed.Wake(ctx)

	unfed := &controllers.Addon{Name: "unfed"} // want "never sent on"
	return unfed.MakeAndSetup(mgr)
}

func Unwatched(ctx context.Context) {
	a := controllers.New("unwatched") // want "never watched"
	a.Wake(ctx)
}

func Nil(mgr ctrl.Manager) error {
	a := &controllers.Addon{Name: "nil"} // want "nil when"
	return a.SetupWithManager(mgr)
}
