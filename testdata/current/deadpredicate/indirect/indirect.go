package indirect

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
)

type changed = predicate.GenerationChangedPredicate

func filtered(mgr ctrl.Manager) *builder.Builder {
	return ctrl.NewControllerManagedBy(mgr).For(&appsv1.Deployment{}).WithEventFilter(changed{}) // want "which Service never has"
}

func own(b *builder.Builder, kind client.Object) { b.Owns(kind, builder.WithPredicates(changed{})) }

func throughHelpers(mgr ctrl.Manager, b *builder.Builder) {
	filtered(mgr).Owns(&corev1.Service{})
	filtered(mgr).Owns(&appsv1.ReplicaSet{})
	own(b, &storagev1.CSIStorageCapacity{}) // want "which CSIStorageCapacity never has"
	own(b, &appsv1.StatefulSet{})
}

var (
	byHand = predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		return e.ObjectOld.GetGeneration() != e.ObjectNew.GetGeneration()
	}}
	byVersion = predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		return e.ObjectOld.GetResourceVersion() != e.ObjectNew.GetResourceVersion()
	}}
)

type named struct{ predicate.Funcs }

func (named) Update(e event.UpdateEvent) bool {
	return e.ObjectNew.GetName() != "" && changed{}.Update(e)
}

type embedding struct{ changed }

func ofOwnMake(b *builder.Builder) {
	b.Owns(&corev1.Secret{}, builder.WithPredicates(byHand))      // want "which Secret never has"
	b.Owns(&corev1.Secret{}, builder.WithPredicates(named{}))     // want "which Secret never has"
	b.Owns(&corev1.Secret{}, builder.WithPredicates(embedding{})) // want "which Secret never has"
	b.Owns(&corev1.Secret{}, builder.WithPredicates(byVersion))
}

func suited(kind client.Object) predicate.Predicate {
	if _, isNode := kind.(*corev1.Node); isNode {
		return predicate.LabelChangedPredicate{}
	}
	return changed{}
}

func keptApart(mgr ctrl.Manager, nodes bool) {
	b := ctrl.NewControllerManagedBy(mgr)
	b.Owns(&corev1.Node{}, builder.WithPredicates(suited(&corev1.Node{})))
	for _, kind := range []client.Object{&corev1.Node{}, &appsv1.DaemonSet{}} {
		if _, isSet := kind.(*appsv1.DaemonSet); isSet {
			b.Owns(kind, builder.WithPredicates(changed{}))
		}
	}
	if other := ctrl.NewControllerManagedBy(mgr); nodes {
		other.For(&corev1.Node{})
	} else {
		other.For(&appsv1.DaemonSet{}).WithEventFilter(changed{})
	}
}
