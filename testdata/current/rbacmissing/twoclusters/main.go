// One builder serves two clusters, so a request through what it builds is only possible. A helper that is handed the manager's
// client as well as another does make its request here.
package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/clientcmd"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// +kubebuilder:rbac:groups="",resources=secrets,verbs=get,namespace=fleet
// +kubebuilder:rbac:groups="",resources=services,verbs=create

type site struct{ client client.Client }

func newSite() *site { return &site{} }

func (s *site) with(c client.Client) *site {
	s.client = c
	return s
}

func announce(ctx context.Context, c client.Client) error {
	create := func() error {
		return c.Create(ctx, &corev1.ConfigMap{}) // want "no marker grants create on configmaps"
	}
	return create()
}

func main() {
	ctx := context.Background()
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	var login corev1.Secret
	_ = mgr.GetAPIReader().Get(ctx, client.ObjectKey{Namespace: "fleet", Name: "edge"}, &login)
	config, _ := clientcmd.RESTConfigFromKubeConfig(login.Data["kubeconfig"])
	remote, _ := client.New(config, client.Options{})

	hub, edge := newSite().with(mgr.GetClient()), newSite().with(remote)
	_ = hub.client.Create(ctx, &corev1.Service{})
	_ = edge.client.Create(ctx, &corev1.Pod{})

	_ = announce(ctx, mgr.GetClient())
	_ = announce(ctx, remote)
	_ = mgr.Start(ctx)
}
