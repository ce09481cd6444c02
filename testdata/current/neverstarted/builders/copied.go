package builders

import (
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func CopyCompleted(mgr ctrl.Manager, r reconcile.Reconciler) error {
	template := ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{})
	named := *template
	return named.Named("pods").Complete(r)
}

func CopyDropped(mgr ctrl.Manager) {
	template := ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}) // want `never reaches Complete`
	named := *template
	named.Named("pods")
}
