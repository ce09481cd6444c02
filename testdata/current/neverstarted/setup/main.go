// Some of these reconcilers are never set up.
package main

import (
	"context"
	"os"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	runtimecontroller "sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type idle struct{}

func (idle) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) { return ctrl.Result{}, nil }

type (
	called      struct{ idle }
	optional    struct{ idle }
	builtByMain struct{ idle }
	forgotten   struct{ idle }
	oldStyle    struct{ idle }
	wrapped     struct{}
	wrapper     struct{ reconcile.Reconciler }
)

func (r *called) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}).Complete(r)
}

func (r *optional) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Secret{}).Complete(r)
}

func (r *builtByMain) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Node{}).Complete(r)
}

func (r *forgotten) SetupWithManager(mgr ctrl.Manager) error { // want "no main function leads to forgotten.SetupWithManager, so forgotten never reconciles"
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Service{}).Complete(r)
}

func addOldStyle(mgr ctrl.Manager) error { // want "no main function leads to addOldStyle, so oldStyle never reconciles"
	_, err := runtimecontroller.New("old", mgr, runtimecontroller.Options{Reconciler: &oldStyle{}})
	return err
}

func (*wrapped) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, nil
}

func (r *wrapped) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{}).Complete(r)
}

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	all := []interface{ SetupWithManager(ctrl.Manager) error }{&called{}}
	if os.Getenv("OPTIONAL") != "" {
		all = append(all, &optional{})
	}
	for _, r := range all {
		_ = r.SetupWithManager(mgr)
	}
	_ = ctrl.NewControllerManagedBy(mgr).For(&corev1.Node{}).Complete(&builtByMain{})
	_ = ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{}).Complete(wrapper{&wrapped{}})
	_ = mgr.Start(context.Background())
}
