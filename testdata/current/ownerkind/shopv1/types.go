// Package shopv1 is the API that the fixtures of the owner rules share.
package shopv1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

const GroupName = "shop.example"

var GroupVersion = schema.GroupVersion{Group: GroupName, Version: "v1"}

// +kubebuilder:object:root=true

// Shop is namespaced, since its markers name no scope.
type Shop struct {
	metav1.TypeMeta
	metav1.ObjectMeta
}

// +genclient
// +kubebuilder:object:root=true
type Till struct {
	metav1.TypeMeta
	metav1.ObjectMeta
	Spec TillSpec
}

type TillSpec struct{ ShopName, SecretName string }

// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=rg,scope=Cluster

// Region has its markers in a detached block.
type Region struct {
	metav1.TypeMeta
	metav1.ObjectMeta
}

// +genclient
// +genclient:nonNamespaced
type Brand struct {
	metav1.TypeMeta
	metav1.ObjectMeta
}

// Stocked has no markers: it stands for any object that holds stock.
type Stocked struct {
	metav1.TypeMeta
	metav1.ObjectMeta
}

func (in *Shop) DeepCopy() *Shop {
	out := *in
	in.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	return &out
}

func (in *Shop) DeepCopyObject() runtime.Object { return in.DeepCopy() }

func (in *Till) DeepCopy() *Till {
	out := *in
	in.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	return &out
}

func (in *Till) DeepCopyObject() runtime.Object { return in.DeepCopy() }

func (in *Region) DeepCopy() *Region {
	out := *in
	in.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	return &out
}

func (in *Region) DeepCopyObject() runtime.Object { return in.DeepCopy() }

func (in *Brand) DeepCopy() *Brand {
	out := *in
	in.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	return &out
}

func (in *Brand) DeepCopyObject() runtime.Object { return in.DeepCopy() }

func (in *Stocked) DeepCopy() *Stocked {
	out := *in
	in.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	return &out
}

func (in *Stocked) DeepCopyObject() runtime.Object { return in.DeepCopy() }

// A Charter's marker does not tell its scope: its CRD is written by hand.
// +genclient
type Charter struct {
	metav1.TypeMeta
	metav1.ObjectMeta
}
