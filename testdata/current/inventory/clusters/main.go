// A request is the pod's only where a way shows that, in a program that also talks to other clusters.
package main

import (
	"context"
	"os"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var (
	ctx       = context.Background()
	login     = &corev1.Secret{}
	home, _   = rest.InClusterConfig()
	away, _   = clientcmd.RESTConfigFromKubeConfig(login.Data["kubeconfig"])
	local, _  = client.New(home, client.Options{})
	remote, _ = client.New(away, client.Options{})
	node      = &corev1.Node{}
)

type mover struct{ client client.Client }

func (m *mover) move() {
	_ = m.client.Delete(ctx, node) // needs: delete nodes; delete nodes (other) possibly
	m.client = remote
	_ = m.client.Create(ctx, node) // needs: create nodes (other); create nodes possibly
}

func captured() {
	c := remote
	defer func() { _ = c.Scheme() }()
	_ = c.Create(ctx, node) // needs: create nodes (other); create nodes possibly
	c = local
	_ = c.Delete(ctx, node) // needs: delete nodes; delete nodes (other) possibly
}

func (m *mover) connect() { m.client = remote }

func movedByAnother() {
	m := &mover{local}
	m.connect()
	_ = m.client.Create(ctx, node) // needs: create nodes (other) possibly; create nodes possibly
}

func load(path string, text []byte) (config *rest.Config) {
	if text == nil {
		config, _ = clientcmd.BuildConfigFromFlags("", path)
	} else {
		config, _ = clientcmd.RESTConfigFromKubeConfig(text)
	}
	return config
}

func loaded() {
	own, _ := client.New(load(os.Getenv("OWN"), nil), client.Options{})
	_ = own.Delete(ctx, node) // needs: delete nodes
	text, _ := os.ReadFile("/bootstrap/hub")
	hub, _ := client.New(load(os.Getenv("HUB"), text), client.Options{})
	_ = hub.Create(ctx, &corev1.Namespace{}) // needs: create namespaces (other); create namespaces possibly
}

type site struct{ api kubernetes.Interface }

func newSite() *site { return &site{} }

func (s *site) with(config *rest.Config) *site {
	s.api = kubernetes.NewForConfigOrDie(config)
	return s
}

func byHand() {
	hub, edge := newSite().with(home), newSite().with(away)
	_, _ = hub.api.Discovery().ServerVersion()
	edge.api.CoreV1().RESTClient().Get().AbsPath("/logs").Do(ctx)                           // needs: get /logs (other) possibly; get /logs possibly
	kubernetes.NewForConfigOrDie(home).CoreV1().RESTClient().Get().AbsPath("/logs").Do(ctx) // needs: get /logs
}

type source struct{ client client.Client }

func (s *source) choose(other client.Client) {
	s.client = local
	if other != nil {
		s.client = other
	}
}

type spare struct{ client client.Client }

func (s *spare) choose(other client.Client) {
	s.client = local
	if other != nil {
		s.client = other
	}
}

func defaults() {
	other, _ := client.New(&rest.Config{}, client.Options{})
	given, left := &source{}, &spare{}
	given.choose(other)
	_ = given.client.Create(ctx, node) // needs: create nodes (unclear); create nodes possibly
	left.choose(other)
	left.choose(nil)
	_ = left.client.Create(ctx, node) // needs: create nodes; create nodes (unclear)
}

type joined struct{ config *rest.Config }

type joiner struct{ config *rest.Config }

func (j joiner) Reconcile(ctx context.Context, request joined) (ctrl.Result, error) {
	queued, _ := client.New(request.config, client.Options{})
	_ = queued.Create(ctx, node) // needs: create nodes (unclear)
	own, _ := client.New(j.config, client.Options{})
	return ctrl.Result{}, own.Delete(ctx, node) // needs: delete nodes
}

func managers() {
	mgr, _ := ctrl.NewManager(home, ctrl.Options{})
	_ = builder.TypedControllerManagedBy[joined](mgr).Complete(joiner{mgr.GetConfig()})

	guests, _ := clientcmd.BuildConfigFromFlags("", os.Getenv("GUEST_KUBECONFIG"))
	guest, _ := ctrl.NewManager(guests, ctrl.Options{LeaderElectionConfig: home})
	_ = guest.GetClient().Create(ctx, node) // needs: create nodes (unclear)

	usual, _ := clientcmd.BuildConfigFromFlags("", os.Getenv("USUAL_KUBECONFIG"))
	same, _ := ctrl.NewManager(usual, ctrl.Options{LeaderElectionConfig: rest.CopyConfig(usual)})
	_ = same.GetClient().Delete(ctx, node) // needs: delete nodes

	optional := rest.CopyConfig(guests)
	if os.Getenv("GUEST_KUBECONFIG") == "" {
		optional, _ = rest.InClusterConfig()
	}
	either, _ := ctrl.NewManager(optional, ctrl.Options{LeaderElectionConfig: home})
	_ = either.GetClient().Create(ctx, node) // needs: create nodes (unclear) if $GUEST_KUBECONFIG is empty; create nodes (unclear) if $GUEST_KUBECONFIG is set

	again, _ := clientcmd.BuildConfigFromFlags("", os.Getenv("USUAL_KUBECONFIG"))
	twice, _ := ctrl.NewManager(usual, ctrl.Options{LeaderElectionConfig: again})
	_ = twice.GetClient().Delete(ctx, node) // needs: delete nodes
}

func main() {
	(&mover{local}).move()
	captured()
	movedByAnother()
	loaded()
	byHand()
	defaults()
	managers()
}
