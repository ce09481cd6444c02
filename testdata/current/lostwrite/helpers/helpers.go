package helpers

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"fixtures.example/current/lostwrite/api"
)

func baseIsTheObject(ctx context.Context, c client.Client, w *api.Widget) error {
	patch := client.MergeFrom(w)
	w.Spec.Size = 2
	return c.Patch(ctx, w, patch) // want "its base is the object itself"
}

func baseCopiedLate(ctx context.Context, c client.Client, w *api.Widget) error {
	w.Status.Ready = true
	return c.Status().Patch(ctx, w, client.MergeFrom(w.DeepCopy())) // want "nothing changes the object after"
}

func baseCopiedFirst(ctx context.Context, c client.Client, w *api.Widget) error {
	base := w.DeepCopy()
	api.MarkReady(w)
	return c.Status().Patch(ctx, w, client.MergeFrom(base))
}

func changedThroughAnAlias(ctx context.Context, c client.Client, w *api.Widget, tags map[string]string) error {
	base := w.DeepCopy()
	tags["a"] = "b"
	return c.Patch(ctx, w, client.MergeFrom(base))
}

func setBeforeTheCall(ctx context.Context, c client.Client) error {
	_, err := controllerutil.CreateOrUpdate(ctx, c, api.NewSettings(), func() error { return nil }) // want "stored only on create"
	return err
}

func onlyOwnerInside(ctx context.Context, c client.Client, owner *api.Widget) error {
	w := &api.Widget{Spec: api.Spec{Size: 2}}
	_, err := controllerutil.CreateOrPatch(ctx, c, w, func() error { // want "stored only on create"
		return ctrl.SetControllerReference(owner, w, c.Scheme())
	})
	return err
}

func setInside(ctx context.Context, c client.Client) error {
	w := &api.Widget{Spec: api.Spec{Size: 1}}
	_, err := controllerutil.CreateOrUpdate(ctx, c, w, func() error {
		w.Spec.Size = 2
		return nil
	})
	return err
}

func createIfAbsent(ctx context.Context, c client.Client, key client.ObjectKey) {
	_, _ = controllerutil.CreateOrUpdate(ctx, c, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "a"}}, nil)
	_, _ = controllerutil.CreateOrUpdate(ctx, c, &batchv1.Job{Spec: batchv1.JobSpec{Suspend: new(true)}}, nil)
	if apierrors.IsNotFound(c.Get(ctx, key, &corev1.ConfigMap{})) {
		_, _ = controllerutil.CreateOrUpdate(ctx, c, api.NewSettings(), nil)
	}
}

func statusInside(ctx context.Context, c client.Client) {
	w, v := &api.Widget{}, &api.Widget{}
	_, _ = controllerutil.CreateOrUpdate(ctx, c, w, func() error {
		w.Status.Ready = true // want "CreateOrUpdate writes only the object itself"
		return nil
	})
	_, _ = controllerutil.CreateOrPatch(ctx, c, v, func() error {
		v.Status.Ready = true
		return nil
	})
}

func retriesTheSame(ctx context.Context, c client.Client, w *api.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w.Spec.Size = 2
		return c.Update(ctx, w) // want "each retry sends the same resource version"
	})
}

func retriesAfterRead(ctx context.Context, c client.Client, w *api.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := refresh(ctx, c, w); err != nil {
			return err
		}
		w.Spec.Size = 2
		return c.Update(ctx, w)
	})
}

func refresh(ctx context.Context, c client.Client, o client.Object) error {
	return c.Get(ctx, client.ObjectKeyFromObject(o), o)
}
