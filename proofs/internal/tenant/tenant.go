// Package tenant has a namespaced custom resource, for the programs that need one.
//
// +groupName=tenant.example.com
package tenant

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"
)

// GroupVersion is that of an App.
var GroupVersion = schema.GroupVersion{Group: "tenant.example.com", Version: "v1"}

func init() {
	scheme.Scheme.AddKnownTypes(GroupVersion, &App{}, &AppList{})
	metav1.AddToGroupVersion(scheme.Scheme, GroupVersion)
}

// An App is something that logs in with a Secret.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type App struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              Spec   `json:"spec"`
	Status            Status `json:"status"`
}

// Spec is what its tenant writes.
type Spec struct {
	Login corev1.SecretReference `json:"login"`
}

// Status is what its controller writes.
type Status struct {
	ObservedGeneration int64       `json:"observedGeneration"`
	Synced             metav1.Time `json:"synced"`
	Message            string      `json:"message"`
}

// DeepCopyObject returns a copy that shares no memory.
func (a *App) DeepCopyObject() runtime.Object {
	return &App{a.TypeMeta, *a.DeepCopy(), a.Spec, a.Status}
}

// An AppList is a list of them.
//
// +kubebuilder:object:root=true
type AppList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata"`
	Items           []App `json:"items"`
}

// DeepCopyObject returns a copy that shares no memory.
func (l *AppList) DeepCopyObject() runtime.Object {
	list := &AppList{TypeMeta: l.TypeMeta, ListMeta: *l.DeepCopy()}
	for i := range l.Items {
		list.Items = append(list.Items, *l.Items[i].DeepCopyObject().(*App))
	}
	return list
}
