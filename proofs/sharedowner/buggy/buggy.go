// Package buggy gives the key that all the Pods of an account share to the first of those Pods.
package buggy

import (
	"context"
	"crypto/rand"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/kubevet/kubevet/proofs/internal/pod"
)

// Run makes sure that the account of each Pod has a key.
func Run(ctx context.Context) error {
	mgr, err := pod.NewManager()
	if err != nil {
		return err
	}
	if err := ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}).Complete(&reconciler{client: mgr.GetClient()}); err != nil {
		return err
	}
	return mgr.Start(ctx)
}

type reconciler struct {
	client client.Client
}

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	member := &corev1.Pod{}
	if err := r.client.Get(ctx, req.NamespacedName, member); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !member.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	account := &corev1.ServiceAccount{}
	if err := r.client.Get(ctx, client.ObjectKey{Namespace: member.Namespace, Name: member.Spec.ServiceAccountName}, account); err != nil {
		return ctrl.Result{}, err
	}

	key := &corev1.Secret{
		ObjectMeta: ctrl.ObjectMeta{Namespace: account.Namespace, Name: account.Name + "-key"},
		StringData: map[string]string{"key": rand.Text()},
	}
	// The bug: the name is the account's, and the owner is whichever of its Pods came first.
	if err := ctrl.SetControllerReference(member, key, r.client.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.client.Create(ctx, key); client.IgnoreAlreadyExists(err) != nil {
		return ctrl.Result{}, err
	}
	fmt.Println(member.Name, "has a key")
	return ctrl.Result{}, nil
}
