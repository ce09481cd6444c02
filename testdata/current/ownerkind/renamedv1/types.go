// Package renamedv1 registers a type under a kind that is not its Go name.
package renamedv1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

var SchemeGroupVersion = schema.GroupVersion{Group: "depot.example", Version: "v1"}

func AddToScheme(scheme *runtime.Scheme) {
	scheme.AddKnownTypeWithName(SchemeGroupVersion.WithKind("Depot"), &DepotObject{})
}

// +kubebuilder:object:root=true
type DepotObject struct {
	metav1.TypeMeta
	metav1.ObjectMeta
}

func (in *DepotObject) DeepCopy() *DepotObject {
	out := *in
	in.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	return &out
}

func (in *DepotObject) DeepCopyObject() runtime.Object { return in.DeepCopy() }
