// Package changed alters a config and keeps the HTTP client.
package changed

import (
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
)

func impersonation(mgr ctrl.Manager, user string) {
	cfg := rest.CopyConfig(mgr.GetConfig())
	cfg.Impersonate = rest.ImpersonationConfig{UserName: user}
	client.New(cfg, client.Options{HTTPClient: mgr.GetHTTPClient()}) // want "built without the change to Impersonate"
}

func credentials(base *rest.Config, token string) {
	httpClient, _ := rest.HTTPClientFor(base)
	cfg := *base
	cfg.BearerToken, cfg.BearerTokenFile = token, ""
	kubernetes.NewForConfigAndClient(&cfg, httpClient) // want "built without the change to BearerToken"
}

func authority(base *rest.Config, ca []byte) {
	httpClient, _ := rest.HTTPClientFor(base)
	cfg := dynamic.ConfigFor(base)
	cfg.CAData = ca
	dynamic.NewForConfigAndClient(cfg, httpClient) // want "built without the change to CAData"
}

func anonymous(base *rest.Config) {
	httpClient, _ := rest.HTTPClientFor(base)
	kubernetes.NewForConfigAndClient(rest.AnonymousClientConfig(base), httpClient) // want "built without the change to"
}

func inPlace(user string) {
	cfg := ctrl.GetConfigOrDie()
	httpClient, _ := rest.HTTPClientFor(cfg)
	kubernetes.NewForConfigAndClient(cfg, httpClient)
	cfg.Impersonate.UserName = user
	kubernetes.NewForConfigAndClient(cfg, httpClient) // want "built without the change to Impersonate"
}

func restStageOnly(base *rest.Config) {
	httpClient, _ := rest.HTTPClientFor(base)
	cfg := rest.CopyConfig(base)
	cfg.APIPath = "/apis"
	cfg.ContentType = "application/json"
	cfg.QPS, cfg.Burst = 50, 100
	cfg.WarningHandler = rest.NoWarnings{}
	if cfg.UserAgent == "" {
		cfg.UserAgent = rest.DefaultKubernetesUserAgent()
	}
	metadata.NewForConfigAndClient(metadata.ConfigFor(cfg), httpClient)
}

func changedFirst(base *rest.Config, user string) {
	cfg := rest.CopyConfig(base)
	cfg.Impersonate.UserName = user
	httpClient, _ := rest.HTTPClientFor(cfg)
	kubernetes.NewForConfigAndClient(cfg, httpClient)
}

func rebuilt(kubeconfig []byte, inside bool) {
	cfg, _ := clientcmd.RESTConfigFromKubeConfig(kubeconfig)
	httpClient, _ := rest.HTTPClientFor(cfg)
	mapper, _ := apiutil.NewDynamicRESTMapper(cfg, httpClient)
	if inside {
		own := ctrl.GetConfigOrDie()
		cfg.CAData, cfg.CAFile, cfg.Host = nil, own.CAFile, own.Host
		httpClient, _ = rest.HTTPClientFor(cfg)
		mapper, _ = apiutil.NewDynamicRESTMapper(cfg, httpClient)
	}
	client.New(cfg, client.Options{HTTPClient: httpClient, Mapper: mapper})
}
