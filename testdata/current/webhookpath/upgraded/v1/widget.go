// Package v1 has a type that was its own defaulter.
package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	ctrl "sigs.k8s.io/controller-runtime"
)

// +kubebuilder:webhook:path=/mutate-example-com-v1-widget,groups=example.com,resources=widgets

// +kubebuilder:object:root=true

type Widget struct {
	metav1.TypeMeta
	metav1.ObjectMeta
}

func (w *Widget) DeepCopyObject() runtime.Object { return w }

func (w *Widget) Default() {}

func AddToScheme(scheme *runtime.Scheme) {
	scheme.AddKnownTypes(GroupVersion, &Widget{})
}

var GroupVersion = schema.GroupVersion{Group: "example.com", Version: "v1"}

func Serve(mgr ctrl.Manager) error { return ctrl.NewWebhookManagedBy(mgr, &Widget{}).Complete() }
