// Package same holds pairs that only look different.
package same

import (
	"net/http"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	ctrl "sigs.k8s.io/controller-runtime"
)

type connector struct{ cfg *rest.Config }

func (c *connector) twoReadsOfOneField() {
	httpClient, _ := rest.HTTPClientFor(c.cfg)
	kubernetes.NewForConfigAndClient(c.cfg, httpClient)
}

func oneLoaderTwice(path string) {
	first, _ := clientcmd.BuildConfigFromFlags("", path)
	second, _ := clientcmd.BuildConfigFromFlags("", path)
	httpClient, _ := rest.HTTPClientFor(first)
	kubernetes.NewForConfigAndClient(second, httpClient)
}

func loadersWithoutArguments() {
	inCluster, _ := rest.InClusterConfig()
	httpClient, _ := rest.HTTPClientFor(ctrl.GetConfigOrDie())
	kubernetes.NewForConfigAndClient(ctrl.GetConfigOrDie(), httpClient)
	kubernetes.NewForConfigAndClient(inCluster, httpClient)
}

func oneManager(mgr ctrl.Manager) {
	kubernetes.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
}

func managerAndItsConfig(cfg *rest.Config) {
	mgr, _ := ctrl.NewManager(cfg, ctrl.Options{})
	kubernetes.NewForConfigAndClient(cfg, mgr.GetHTTPClient())
}

func bothParameters(cfg *rest.Config, httpClient *http.Client) {
	kubernetes.NewForConfigAndClient(cfg, httpClient)
}

func chosenTogether(local, hub *rest.Config) {
	cfg := local
	httpClient, _ := rest.HTTPClientFor(local)
	if hub != nil {
		cfg = hub
		httpClient, _ = rest.HTTPClientFor(hub)
	}
	kubernetes.NewForConfigAndClient(cfg, httpClient)
}

func chosenFirst(local, hub *rest.Config) {
	cfg := local
	if hub != nil {
		cfg = hub
	}
	httpClient, _ := rest.HTTPClientFor(cfg)
	kubernetes.NewForConfigAndClient(cfg, httpClient)
}

func eachInTurn(configs []*rest.Config) {
	for _, cfg := range configs {
		httpClient, _ := rest.HTTPClientFor(cfg)
		kubernetes.NewForConfigAndClient(cfg, httpClient)
	}
}

func unknownSource(cfg *rest.Config, load func() *rest.Config) {
	httpClient, _ := rest.HTTPClientFor(load())
	kubernetes.NewForConfigAndClient(cfg, httpClient)
}

type reconciler struct {
	cfg *rest.Config
	mgr ctrl.Manager
}

func (r *reconciler) fieldsOfOneStruct() {
	kubernetes.NewForConfigAndClient(r.cfg, r.mgr.GetHTTPClient())
}

func beside(mgr ctrl.Manager, cfg *rest.Config) {
	kubernetes.NewForConfigAndClient(cfg, mgr.GetHTTPClient())
}

func callerShowsThemEqual(mgr ctrl.Manager) { beside(mgr, mgr.GetConfig()) }

func rebuiltInLoop(base *rest.Config, users []string) {
	cfg := rest.CopyConfig(base)
	for _, user := range users {
		cfg.Impersonate.UserName = user
		httpClient, _ := rest.HTTPClientFor(cfg)
		kubernetes.NewForConfigAndClient(cfg, httpClient)
	}
}
