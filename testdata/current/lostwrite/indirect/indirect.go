package indirect

import (
	"context"
	"crypto/rand"
	"encoding/json"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"fixtures.example/current/lostwrite/api"
)

type turn struct {
	client client.Client
	widget *api.Widget
}

func (t *turn) store(ctx context.Context) error       { return t.client.Update(ctx, t.widget) }
func (t *turn) storeStatus(ctx context.Context) error { return t.client.Status().Update(ctx, t.widget) }

func finish(status *api.Status) { status.Ready = true }

func note(conditions *[]metav1.Condition) {
	meta.SetStatusCondition(conditions, metav1.Condition{Type: "Seen"})
}

func inAHolder(ctx context.Context, t *turn) error {
	finish(&t.widget.Status)
	return t.store(ctx) // want "the change to the status"
}

func inAHolderRightly(ctx context.Context, t *turn) error {
	finish(&t.widget.Status)
	return t.storeStatus(ctx)
}

func throughTheConditions(ctx context.Context, t *turn) error {
	note(&t.widget.Status.Conditions)
	return t.store(ctx) // want "the change to the status"
}

func handedToUnknownCode(ctx context.Context, t *turn, publish func(*api.Widget)) error {
	finish(&t.widget.Status)
	publish(t.widget)
	return t.store(ctx)
}

func eachItem(ctx context.Context, c client.Client) {
	var pods, others corev1.PodList
	_, _ = c.List(ctx, &pods), c.List(ctx, &others)
	for i := range pods.Items {
		pods.Items[i].Status.Reason = "Swept"
		_ = c.Update(ctx, &pods.Items[i]) // want "the change to the status"
	}
	for i := range others.Items {
		others.Items[i].Status.Reason = "Swept"
		_ = c.Status().Update(ctx, &others.Items[i])
	}
}

func bySubresource(ctx context.Context, c client.Client, w, scaled *api.Widget) {
	w.Spec.Size, scaled.Spec.Size = 3, 3
	_ = c.SubResource("status").Update(ctx, w) // want "the change to the spec"
	_ = c.SubResource("scale").Update(ctx, scaled)
}

func beforeCreate(ctx context.Context, c client.Client) error {
	w := &api.Widget{Status: api.Status{Ready: true}}
	if err := c.Create(ctx, w); err != nil { // want "the change to the status"
		return err
	}
	return c.Status().Update(ctx, w)
}

func afterCreate(ctx context.Context, c client.Client) error {
	w := &api.Widget{}
	if err := c.Create(ctx, w); err != nil {
		return err
	}
	w.Status.Ready = true
	return c.Status().Update(ctx, w)
}

func beforeTheFinalizer(ctx context.Context, c client.Client, w *api.Widget) error {
	api.MarkReady(w)
	if controllerutil.AddFinalizer(w, "example.com/widget") {
		if err := c.Update(ctx, w); err != nil { // want "the change to the status"
			return err
		}
	}
	return c.Status().Update(ctx, w)
}

func afterTheFinalizer(ctx context.Context, c client.Client, w *api.Widget) error {
	if controllerutil.AddFinalizer(w, "example.com/widget") {
		if err := c.Update(ctx, w); err != nil {
			return err
		}
	}
	api.MarkReady(w)
	return c.Status().Update(ctx, w)
}

func statusNeverWritten(ctx context.Context, c client.Client, key client.ObjectKey) {
	var w api.Widget
	if c.Get(ctx, key, &w) == nil {
		w.Status.Ready = true // want "the status is changed on an object that is never written"
	}
}

func statusOnlyShown(ctx context.Context, c client.Client, key client.ObjectKey) ([]byte, error) {
	var w api.Widget
	_ = c.Get(ctx, key, &w)
	w.Status.Ready = true
	return json.Marshal(&w)
}

func release(t *turn) { controllerutil.RemoveFinalizer(t.widget, "example.com/widget") }

func finalizerInAHolder(ctx context.Context, c client.Client, key client.ObjectKey) {
	forgotten, written := &turn{c, &api.Widget{}}, &turn{c, &api.Widget{}}
	_, _ = c.Get(ctx, key, forgotten.widget), c.Get(ctx, key, written.widget)
	release(forgotten) // want "the finalizers are changed on an object that is never written"
	release(written)
	_ = written.store(ctx)
}

func emptyMapForOwnUse(ctx context.Context, c client.Client, w *api.Widget) error {
	if w.Annotations == nil {
		w.Annotations = map[string]string{}
	}
	return c.Status().Update(ctx, w)
}

func patchedOnTheWayOut(ctx context.Context, c client.Client, w *api.Widget) {
	defer c.Status().Patch(ctx, w, client.MergeFrom(w.DeepCopy()))
	w.Status.Ready = true
}

func secrets(ctx context.Context, c client.Client, config string) {
	_, _ = controllerutil.CreateOrUpdate(ctx, c, &corev1.Secret{StringData: map[string]string{"config": config}}, nil) // want "stored only on create"
	_, _ = controllerutil.CreateOrUpdate(ctx, c, &corev1.Secret{Type: corev1.SecretTypeTLS}, nil)
}

func generatedOnce(ctx context.Context, c client.Client) {
	_, _ = controllerutil.CreateOrUpdate(ctx, c, &corev1.Secret{StringData: map[string]string{"key": rand.Text()}}, nil)
}

// These two get no fix: a write of the status would no longer take the object to the other cluster, or to that version.
func toAnotherCluster(ctx context.Context, from, to client.Client, key client.ObjectKey) error {
	var w api.Widget
	_ = from.Get(ctx, key, &w)
	w.Status.Ready = false
	return to.Update(ctx, &w) // want "the change to the status"
}

func overAnotherVersion(ctx context.Context, c client.Client, key client.ObjectKey, version string) error {
	var w api.Widget
	_ = c.Get(ctx, key, &w)
	w.ResourceVersion, w.Status.Ready = version, false
	return c.Update(ctx, &w) // want "the change to the status"
}

func allInOneMap(ctx context.Context, c client.Client, content map[string]any) error {
	return c.Status().Update(ctx, &unstructured.Unstructured{Object: content})
}

func converted(size int, ready bool) *api.Widget {
	return &api.Widget{Spec: api.Spec{Size: size}, Status: api.Status{Ready: ready}}
}

func filledByAConversion(ctx context.Context, c client.Client, ready bool) error {
	return c.Update(ctx, converted(1, ready))
}
