// Package loaders tells kubeconfigs apart by context and by argument, and pairs in a reconciler.
package loaders

import (
	"context"
	"net/http"
	"os"

	"k8s.io/client-go/discovery"
	"k8s.io/client-go/discovery/cached/memory"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/restmapper"
	"k8s.io/client-go/tools/clientcmd"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func inContext(name string) *rest.Config {
	cfg, _ := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(clientcmd.NewDefaultClientConfigLoadingRules(), &clientcmd.ConfigOverrides{CurrentContext: name}).ClientConfig()
	return cfg
}

func Contexts() {
	hub, _ := rest.HTTPClientFor(inContext("hub"))
	_, _ = kubernetes.NewForConfigAndClient(inContext("hub"), hub)
	_, _ = kubernetes.NewForConfigAndClient(inContext("edge"), hub) // want "built from another config"
}

func Arguments() {
	first, _ := clientcmd.BuildConfigFromFlags("", os.Args[1])
	again, _ := clientcmd.BuildConfigFromFlags("", os.Args[1])
	second, _ := clientcmd.BuildConfigFromFlags("", os.Args[2])
	shared, _ := rest.HTTPClientFor(first)
	_, _ = kubernetes.NewForConfigAndClient(again, shared)
	_, _ = kubernetes.NewForConfigAndClient(second, shared) // want "built from another config"
}

func Mappers() {
	hub := inContext("hub")
	mapper := restmapper.NewDeferredDiscoveryRESTMapper(memory.NewMemCacheClient(discovery.NewDiscoveryClientForConfigOrDie(hub)))
	_, _ = client.New(inContext("edge"), client.Options{Mapper: mapper}) // want "REST mapper belongs to another cluster"
	_, _ = client.New(hub, client.Options{Mapper: mapper})
}

type Remote struct {
	Config *rest.Config
}

// Setup is right or wrong by what its callers put in the receiver.
func (r *Remote) Setup(mgr ctrl.Manager) {
	_, _ = kubernetes.NewForConfigAndClient(r.Config, mgr.GetHTTPClient())
}

type guest struct {
	kubeconfig []byte
	shared     *http.Client
}

func (g *guest) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	cfg, _ := clientcmd.RESTConfigFromKubeConfig(g.kubeconfig)
	_, err := kubernetes.NewForConfigAndClient(cfg, g.shared) // want `config of mgr, and they win over those of the config loaded at loaders.go:\d+;`
	return ctrl.Result{}, err
}

func Register(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).Complete(&guest{shared: mgr.GetHTTPClient()})
}
