// Package held gives reconcilers the config that their manager is built from.
package held

import (
	"context"

	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type impersonator struct{ config *rest.Config }

func (r *impersonator) Reconcile(_ context.Context, request ctrl.Request) (ctrl.Result, error) {
	config := r.config
	config.Impersonate.UserName = request.Namespace // want "Impersonate is written to a shared config: the manager at"
	_, err := client.New(config, client.Options{})
	return ctrl.Result{}, err
}

func Shared(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).Complete(&impersonator{config})
}

type loner struct{ config *rest.Config }

func (r *loner) Reconcile(_ context.Context, request ctrl.Request) (ctrl.Result, error) {
	config := r.config
	config.Impersonate.UserName = request.Namespace
	_, err := client.New(config, client.Options{})
	return ctrl.Result{}, err
}

func Copied(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).Complete(&loner{rest.CopyConfig(config)})
}

type borrower struct{ mgr ctrl.Manager }

func impersonate(config *rest.Config, user string) { config.Impersonate.UserName = user }

// The write has one finding, where the config is borrowed.
func (r *borrower) Reconcile(_ context.Context, request ctrl.Request) (ctrl.Result, error) {
	impersonate(r.mgr.GetConfig(), request.Namespace) // want "r.mgr.GetConfig returns a pointer that others hold"
	return ctrl.Result{}, nil
}

func Borrowed(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).Complete(&borrower{mgr})
}
