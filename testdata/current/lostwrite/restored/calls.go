package restored

import (
	"context"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures.example/current/lostwrite/api"
)

func fullStatus(w *api.Widget) api.Status {
	status := api.Status{Ready: true}
	status.Serial = "no-" + w.Name
	return status
}

func readyStatus() api.Status { return api.Status{Ready: true} }

func onlyQuoted(ctx context.Context, c client.Client, w *api.Widget) error {
	w.Status.Serial = "no-" + w.Name
	why := "numbered " + w.Status.Serial
	if err := c.Update(ctx, w); err != nil { // want "the change to the status"
		return err
	}
	api.Explain(w, why)
	return c.Status().Update(ctx, w)
}

func savedForOtherPackage(ctx context.Context, c client.Client, w *api.Widget) error {
	w.Status.Serial = "no-" + w.Name
	serial := w.Status.Serial
	if err := c.Update(ctx, w); err != nil {
		return err
	}
	api.SetSerial(w, serial)
	return c.Status().Update(ctx, w)
}

func sameForOtherPackage(ctx context.Context, c client.Client, w *api.Widget) error {
	w.Status.Serial = "no-" + w.Name
	if err := c.Update(ctx, w); err != nil {
		return err
	}
	api.SetSerial(w, "no-"+w.Name)
	return c.Status().Update(ctx, w)
}

func sameByGetter(ctx context.Context, c client.Client, w *api.Widget) error {
	w.Status.Serial = "no-" + w.Name
	if err := c.Update(ctx, w); err != nil {
		return err
	}
	if w.Spec.Size > 0 {
		w.Status.Serial = "no-" + w.GetName()
	}
	return c.Status().Update(ctx, w)
}

func otherGetter(ctx context.Context, c client.Client, w *api.Widget) error {
	w.Status.Serial = "no-" + w.Name
	if err := c.Update(ctx, w); err != nil { // want "the change to the status"
		return err
	}
	w.Status.Serial = "no-" + w.GetNamespace()
	return c.Status().Update(ctx, w)
}

func builtAgain(ctx context.Context, c client.Client, w *api.Widget) error {
	w.Status.Serial = "no-" + w.Name
	if err := c.Update(ctx, w); err != nil {
		return err
	}
	w.Status = fullStatus(w)
	return c.Status().Update(ctx, w)
}

func builtWithout(ctx context.Context, c client.Client, w *api.Widget) error {
	w.Status.Serial = "no-" + w.Name
	if err := c.Update(ctx, w); err != nil { // want "the change to the status"
		return err
	}
	w.Status = readyStatus()
	return c.Status().Update(ctx, w)
}

func builtElsewhere(ctx context.Context, c client.Client, w *api.Widget) error {
	w.Status.Serial = "no-" + w.Name
	if err := c.Update(ctx, w); err != nil {
		return err
	}
	w.Status = api.StatusOf(w)
	return c.Status().Update(ctx, w)
}

func sometimesReplaced(ctx context.Context, c client.Client, w *api.Widget) error {
	w.Status.Serial = "no-" + w.Name
	if err := c.Update(ctx, w); err != nil { // want "the change to the status"
		return err
	}
	if err := ctx.Err(); err != nil {
		w.Status.Serial = err.Error()
	}
	return c.Status().Update(ctx, w)
}

func madeFromWiped(ctx context.Context, c client.Client, w *api.Widget) error {
	w.Status.Serial = "no-" + w.Name
	if err := c.Update(ctx, w); err != nil { // want "the change to the status"
		return err
	}
	w.Status.Serial = strings.ToUpper(w.Status.Serial)
	return c.Status().Update(ctx, w)
}
