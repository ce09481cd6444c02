// Package restored sets a field of the status again, after the reply to an Update has wiped it out.
package restored

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"fixtures.example/current/lostwrite/api"
)

func setReady(w *api.Widget, ready bool) { w.Status.Ready = ready }

func savedField(ctx context.Context, c client.Client, w *api.Widget) error {
	w.Status.Ready = true
	ready := w.Status.Ready
	if err := c.Update(ctx, w); err != nil {
		return err
	}
	w.Status.Ready = ready
	return c.Status().Update(ctx, w)
}

func savedRoundFinalizer(ctx context.Context, c client.Client, w *api.Widget) error {
	w.Status.Ready = true
	saved := api.Status{Ready: w.Status.Ready}
	controllerutil.AddFinalizer(w, "example.com/f")
	if err := c.Update(ctx, w); err != nil {
		return err
	}
	w.Status.Ready = saved.Ready
	return c.Status().Update(ctx, w)
}

func putBackByHelper(ctx context.Context, c client.Client, w *api.Widget) error {
	w.Status.Ready = true
	ready := w.Status.Ready
	if err := c.Update(ctx, w); err != nil {
		return err
	}
	setReady(w, ready)
	return c.Status().Update(ctx, w)
}

func markedTwice(ctx context.Context, c client.Client, w *api.Widget) error {
	api.MarkReady(w)
	if err := c.Update(ctx, w); err != nil {
		return err
	}
	api.MarkReady(w)
	return c.Status().Update(ctx, w)
}

func otherFieldSet(ctx context.Context, c client.Client, w *api.Widget) error {
	w.Status.Ready = true
	println(w.Status.Ready)
	if err := c.Update(ctx, w); err != nil { // want "the change to the status"
		return err
	}
	w.Status.Conditions = nil
	return c.Status().Update(ctx, w)
}

func otherHelper(ctx context.Context, c client.Client, w *api.Widget) error {
	setReady(w, true)
	if err := c.Update(ctx, w); err != nil { // want "the change to the status"
		return err
	}
	api.MarkReady(w)
	return c.Status().Update(ctx, w)
}
