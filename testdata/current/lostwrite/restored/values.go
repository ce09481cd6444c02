package restored

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures.example/current/lostwrite/api"
)

func mark(w *api.Widget, kind string) {
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: kind})
}
func markBuilt(w *api.Widget) { mark(w, "Built") }
func switchOn(w *api.Widget)  { setReady(w, true) }
func switchOff(w *api.Widget) { setReady(w, false) }

func onlyPrinted(ctx context.Context, c client.Client, w *api.Widget) error {
	w.Status.Ready = true
	println(w.Status.Ready)
	if err := c.Update(ctx, w); err != nil { // want "the change to the status"
		return err
	}
	markBuilt(w)
	return c.Status().Update(ctx, w)
}

func sharedInnerHelper(ctx context.Context, c client.Client, w *api.Widget) error {
	switchOn(w)
	if err := c.Update(ctx, w); err != nil { // want "the change to the status"
		return err
	}
	switchOff(w)
	return c.Status().Update(ctx, w)
}

func sameCondition(ctx context.Context, c client.Client, w *api.Widget) error {
	markBuilt(w)
	if err := c.Update(ctx, w); err != nil {
		return err
	}
	mark(w, "Built")
	return c.Status().Update(ctx, w)
}

func otherValue(ctx context.Context, c client.Client, w *api.Widget) error {
	w.Status.Ready = true
	if err := c.Update(ctx, w); err != nil { // want "the change to the status"
		return err
	}
	if w.Spec.Size == 0 {
		w.Status.Ready = false
	}
	return c.Status().Update(ctx, w)
}

func sameValue(ctx context.Context, c client.Client, w *api.Widget) error {
	w.Status.Ready = w.Spec.Size > 0
	if err := c.Update(ctx, w); err != nil {
		return err
	}
	w.Status.Ready = w.Spec.Size > 0
	return c.Status().Update(ctx, w)
}

func sameValueByHelper(ctx context.Context, c client.Client, w *api.Widget) error {
	w.Status.Ready = true
	if err := c.Update(ctx, w); err != nil {
		return err
	}
	setReady(w, true)
	return c.Status().Update(ctx, w)
}

func sameValueInLiteral(ctx context.Context, c client.Client, w *api.Widget) error {
	w.Status.Ready = true
	if err := c.Update(ctx, w); err != nil {
		return err
	}
	w.Status = api.Status{Ready: true}
	return c.Status().Update(ctx, w)
}

func otherElement(ctx context.Context, c client.Client, w *api.Widget) error {
	w.Status.Conditions = append(w.Status.Conditions, metav1.Condition{Type: "Built"})
	if err := c.Update(ctx, w); err != nil { // want "the change to the status"
		return err
	}
	w.Status.Conditions = append(w.Status.Conditions, metav1.Condition{Type: "Shipped"})
	return c.Status().Update(ctx, w)
}

func sameElement(ctx context.Context, c client.Client, w *api.Widget) error {
	w.Status.Conditions = append(w.Status.Conditions, metav1.Condition{Type: "Built"})
	if err := c.Update(ctx, w); err != nil {
		return err
	}
	w.Status.Conditions = append(w.Status.Conditions, metav1.Condition{Type: "Built"})
	return c.Status().Update(ctx, w)
}

func clearedOnDeletion(ctx context.Context, c client.Client, w *api.Widget) error {
	w.Finalizers = append(w.Finalizers, "example.com/f")
	if err := c.Status().Update(ctx, w); err != nil { // want "finalizers"
		return err
	}
	if w.DeletionTimestamp == nil {
		return nil
	}
	w.Finalizers = nil
	return c.Update(ctx, w)
}
