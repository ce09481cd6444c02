package api

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// +kubebuilder:object:root=true
// +kubebuilder:subresource:status

type Widget struct {
	metav1.TypeMeta
	metav1.ObjectMeta
	Spec   Spec
	Status Status
}

// +kubebuilder:object:root=true

// A Plain has no status subresource.
type Plain struct {
	metav1.TypeMeta
	metav1.ObjectMeta
	Status Status
}

type Spec struct{ Size int }

type Status struct {
	Ready      bool
	Serial     string
	Conditions []metav1.Condition
}

func (w *Widget) DeepCopy() *Widget              { return new(*w) }
func (w *Widget) DeepCopyObject() runtime.Object { return w.DeepCopy() }
func (p *Plain) DeepCopyObject() runtime.Object  { return new(*p) }

func MarkReady(w *Widget) {
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready"})
}

func Explain(w *Widget, why string) {
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready", Message: why})
}

func SetSerial(w *Widget, serial string) { w.Status.Serial = serial }

func StatusOf(w *Widget) Status { return Status{Serial: "no-" + w.Name} }

func Save(ctx context.Context, c client.Client, o client.Object) error { return c.Update(ctx, o) }

func SaveStatus(ctx context.Context, c client.Client, o client.Object) error {
	return c.Status().Update(ctx, o)
}

func SaveBoth(ctx context.Context, c client.Client, w *Widget) error {
	status := w.Status
	if err := c.Update(ctx, w); err != nil {
		return err
	}
	w.Status = status
	return c.Status().Update(ctx, w)
}

func NewSettings() *corev1.ConfigMap { return &corev1.ConfigMap{Data: map[string]string{"a": "b"}} }
