// Package controllers cannot tell who fills its exported fields, so it draws no finding.
package controllers

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/record"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures.example/current/nildependency/chain/notify"
)

type Hosts struct {
	client.Client
	Recorder record.EventRecorder
}

func New(c client.Client) *Hosts { return &Hosts{Client: c} }

func (r *Hosts) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if err := r.Get(ctx, req.NamespacedName, &corev1.Pod{}); err != nil {
		notify.Warn(r.Recorder, err.Error())
	}
	return ctrl.Result{}, nil
}

func (r *Hosts) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}).Complete(r)
}
