package parts

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"fixtures.example/current/lostwrite/api"
)

func statusByUpdate(ctx context.Context, c client.Client, key client.ObjectKey) error {
	var w api.Widget
	if err := c.Get(ctx, key, &w); err != nil {
		return err
	}
	w.Status.Ready = true
	return c.Update(ctx, &w) // want "the change to the status at parts.go:.* is lost"
}

func statusByItsOwnWrite(ctx context.Context, c client.Client, w *api.Widget) error {
	w.Status.Ready = true
	return c.Status().Update(ctx, w)
}

func statusWithNoSubresource(ctx context.Context, c client.Client, p *api.Plain) error {
	p.Status.Ready = true
	return c.Update(ctx, p)
}

func inHelpers(ctx context.Context, c client.Client, w *api.Widget) error {
	api.MarkReady(w)
	return api.Save(ctx, c, w) // want "does not carry it"
}

func inRightHelpers(ctx context.Context, c client.Client, w *api.Widget) error {
	api.MarkReady(w)
	return api.SaveStatus(ctx, c, w)
}

func helperWritesBoth(ctx context.Context, c client.Client, w *api.Widget) error {
	w.Spec.Size, w.Status.Ready = 2, true
	return api.SaveBoth(ctx, c, w)
}

func specByStatus(ctx context.Context, c client.Client, w *api.Widget) error {
	w.Spec.Size, w.Status.Ready = 2, true
	return c.Status().Update(ctx, w) // want "the change to the spec"
}

func defaultForOwnUse(ctx context.Context, c client.Client, w *api.Widget) error {
	if w.Spec.Size == 0 {
		w.Spec.Size = 2
	}
	w.Status.Ready = w.Spec.Size > 1
	return c.Status().Update(ctx, w)
}

func labelsByStatus(ctx context.Context, c client.Client, w *api.Widget) error {
	w.SetLabels(map[string]string{"a": "b"})
	return c.Status().Update(ctx, w) // want "the change to the metadata"
}

func builtinKeepsLabels(ctx context.Context, c client.Client, pod *corev1.Pod) error {
	pod.Labels["a"] = "b"
	return c.Status().Update(ctx, pod)
}

func wipedByReply(ctx context.Context, c client.Client, w *api.Widget) error {
	w.Spec.Size, w.Status.Ready = 2, true
	if err := c.Update(ctx, w); err != nil { // want "the change to the status"
		return err
	}
	return c.Status().Update(ctx, w)
}

func savedAndPutBack(ctx context.Context, c client.Client, w *api.Widget) error {
	w.Spec.Size, w.Status.Ready = 2, true
	saved := w.Status
	if err := c.Update(ctx, w); err != nil {
		return err
	}
	w.Status = saved
	return c.Status().Update(ctx, w)
}

func laterWriteCarriesIt(ctx context.Context, c client.Client, w *api.Widget) error {
	w.Status.Ready = true
	if controllerutil.AddFinalizer(w, "example.com/f") {
		return c.Update(ctx, w)
	}
	return c.Status().Update(ctx, w)
}

func beforeFinalizerGoes(ctx context.Context, c client.Client, w *api.Widget) error {
	w.Status.Ready = false
	controllerutil.RemoveFinalizer(w, "example.com/f")
	return c.Update(ctx, w)
}

func clientsetStatus(ctx context.Context, c kubernetes.Interface, cached *corev1.Pod) error {
	pod := cached.DeepCopy()
	pod.Status.Message = "done"
	_, err := c.CoreV1().Pods("a").Update(ctx, pod, metav1.UpdateOptions{}) // want "the change to the status"
	return err
}

func clientsetLeavesItsArgument(ctx context.Context, c kubernetes.Interface, cached *corev1.Pod) error {
	pod := cached.DeepCopy()
	pod.Status.Message, pod.Spec.NodeName = "done", "n"
	_, _ = c.CoreV1().Pods("a").Update(ctx, pod, metav1.UpdateOptions{})
	_, err := c.CoreV1().Pods("a").UpdateStatus(ctx, pod, metav1.UpdateOptions{})
	return err
}

func finalizerNeverWritten(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &api.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	controllerutil.AddFinalizer(w, "example.com/f") // want "an object that is never written"
	return nil
}

func finalizerWrittenAtTheEnd(ctx context.Context, c client.Client, key client.ObjectKey) (err error) {
	w := &api.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	defer func() { err = c.Update(ctx, w) }()
	controllerutil.AddFinalizer(w, "example.com/f")
	return nil
}

func statusInANewObject(ctx context.Context, c client.Client, w *api.Widget) error {
	return c.Status().Update(ctx, &api.Widget{ObjectMeta: w.ObjectMeta, Status: api.Status{Ready: true}})
}
