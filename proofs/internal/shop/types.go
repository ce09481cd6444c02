// Package shop has two custom kinds, and the programs that the proofs of the rules on CRDs run.
package shop

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion is that of the kinds.
var GroupVersion = schema.GroupVersion{Group: "shop.example", Version: "v1"}

// +kubebuilder:object:root=true

// A Shop has the settings that its CRD may drop.
type Shop struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              Spec `json:"spec"`
}

// Spec is a Shop's.
type Spec struct {
	Owner    string `json:"owner"`
	Replicas int32  `json:"replicas"`
}

// +kubebuilder:object:root=true

// A Till is the kind whose CRD may be left out.
type Till struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
}

// TillList is what the cache asks for.
type TillList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Till `json:"items"`
}

// DeepCopyObject implements runtime.Object.
func (s *Shop) DeepCopyObject() runtime.Object { return &Shop{s.TypeMeta, *s.DeepCopy(), s.Spec} }

// DeepCopyObject implements runtime.Object.
func (t *Till) DeepCopyObject() runtime.Object { return &Till{t.TypeMeta, *t.DeepCopy()} }

// DeepCopyObject implements runtime.Object.
func (l *TillList) DeepCopyObject() runtime.Object {
	list := &TillList{TypeMeta: l.TypeMeta, ListMeta: *l.DeepCopy()}
	for _, till := range l.Items {
		list.Items = append(list.Items, Till{till.TypeMeta, *till.DeepCopy()})
	}
	return list
}

func newScheme() *runtime.Scheme {
	scheme := runtime.NewScheme()
	scheme.AddKnownTypes(GroupVersion, &Shop{}, &Till{}, &TillList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return scheme
}
