// Package v1 has the kinds for the fixtures on what a reconciler does with their data.
//
// +groupName=tenant.example.com
package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"
)

func init() {
	scheme.Scheme.AddKnownTypes(schema.GroupVersion{Group: "tenant.example.com", Version: "v1"}, &App{}, &Fleet{})
}

type Spec struct {
	Selector        *metav1.LabelSelector
	Cluster         string
	TargetNamespace string
	Paused          bool

	Login, Token, Key, Cert, Backup, Pull, Audit corev1.SecretReference
	Extra                                        []corev1.SecretReference
}

type Status struct {
	ID, Phase          string
	ObservedGeneration int64
	Synced             *metav1.Time
	Seen               metav1.Time
	Conditions         []metav1.Condition
}

func (s *Status) MarkSeen() { s.Seen = metav1.Now() }

// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type App struct {
	metav1.TypeMeta
	metav1.ObjectMeta
	Spec   Spec
	Status Status
}

func (a *App) DeepCopy() *App                 { return new(*a) }
func (a *App) DeepCopyObject() runtime.Object { return a.DeepCopy() }

// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster
type Fleet struct {
	metav1.TypeMeta
	metav1.ObjectMeta
	Spec Spec
}

func (f *Fleet) DeepCopyObject() runtime.Object { return new(*f) }
