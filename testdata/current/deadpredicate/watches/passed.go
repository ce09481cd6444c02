package watches

import (
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
)

func watchSecrets(mgr ctrl.Manager, tests ...predicate.Predicate) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Secret{}, builder.WithPredicates(tests...)).Complete(nil)
}

func passed(mgr ctrl.Manager) {
	_ = watchSecrets(mgr, predicate.GenerationChangedPredicate{}) // want "the predicate that is passed here"
	_ = watchSecrets(mgr, predicate.LabelChangedPredicate{})
}
