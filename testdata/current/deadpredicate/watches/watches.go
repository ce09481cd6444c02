package watches

import (
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"fixtures.example/current/deadpredicate/filters"
)

type changed = predicate.GenerationChangedPredicate

var enqueue = &handler.EnqueueRequestForObject{}

func wrong(mgr ctrl.Manager) {
	b := func() *builder.Builder { return ctrl.NewControllerManagedBy(mgr).For(&appsv1.Deployment{}) }
	b().Owns(&corev1.Secret{}, builder.WithPredicates(changed{}))                      // want "which Secret never has"
	b().Owns(&corev1.Service{}, builder.WithPredicates(predicate.Or(filters.Changed))) // want "which Service never has"
	b().Owns(&rbacv1.Role{}, builder.WithPredicates(filters.ByHand()))                 // want "which Role never has"
	list := []predicate.Predicate{predicate.ResourceVersionChangedPredicate{}, changed{}}
	b().Watches(&corev1.Node{}, enqueue, builder.WithPredicates(list...))                                  // want "which Node never has"
	b().WithEventFilter(changed{}).Owns(&corev1.ConfigMap{})                                               // want "WithEventFilter covers every watch"
	source.Kind(mgr.GetCache(), &corev1.Secret{}, &handler.TypedEnqueueRequestForObject[*corev1.Secret]{}, // want "which Secret never has"
		predicate.TypedGenerationChangedPredicate[*corev1.Secret]{})
}

func inALoop(mgr ctrl.Manager) {
	b := ctrl.NewControllerManagedBy(mgr).For(&appsv1.Deployment{})
	for _, kind := range []client.Object{&corev1.Secret{}, &batchv1.Job{}, &corev1.ConfigMap{}} {
		b = b.Owns(kind)
	}
	b.WithEventFilter(predicate.And(filters.Changed, filters.OrNone())) // want "which ConfigMap or Secret never has"
}

func right(mgr ctrl.Manager) {
	b := func() *builder.Builder { return ctrl.NewControllerManagedBy(mgr) }
	b().For(&appsv1.Deployment{}, builder.WithPredicates(changed{})).Owns(&corev1.Secret{})
	b().For(&corev1.Pod{}).WithEventFilter(changed{})
	b().For(&corev1.Secret{}, builder.WithPredicates(filters.OrNone()))
	b().For(&corev1.Secret{}).WithEventFilter(predicate.Or(changed{}, predicate.ResourceVersionChangedPredicate{}))
	b().For(&corev1.Namespace{}).WithEventFilter(predicate.Or(changed{}, predicate.LabelChangedPredicate{}))
	b().WithEventFilter(changed{}).WatchesRawSource(source.Kind[client.Object](mgr.GetCache(), &corev1.Secret{}, enqueue))
	b().WithEventFilter(changed{}).Watches(&corev1.Secret{}, handler.Funcs{})
}
