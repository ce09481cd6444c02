// Package blank pairs a config with an HTTP client that was built from none.
package blank

import (
	"net/http"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
)

func defaultClient(cfg *rest.Config) {
	apiutil.NewDynamicRESTMapper(cfg, http.DefaultClient) // want "HTTP client is blank"
}

func literal() {
	kubernetes.NewForConfigAndClient(ctrl.GetConfigOrDie(), &http.Client{Timeout: time.Minute}) // want "HTTP client is blank"
}

func nilArgument(mgr ctrl.Manager) {
	kubernetes.NewForConfigAndClient(mgr.GetConfig(), nil) // want "HTTP client is blank"
	apiutil.NewDynamicRESTMapper(mgr.GetConfig(), nil)     // want "HTTP client is blank"
}

func defaultedOptions(cfg *rest.Config, opts *cache.Options) {
	if opts == nil {
		opts = &cache.Options{HTTPClient: http.DefaultClient}
	}
	cache.New(cfg, *opts) // want "HTTP client is blank"
}

func inClosure(cfg *rest.Config) func() (meta.RESTMapper, error) {
	return func() (meta.RESTMapper, error) {
		return apiutil.NewDynamicRESTMapper(cfg, http.DefaultClient) // want "HTTP client is blank"
	}
}

func literalWithToken(host, token string) {
	kubernetes.NewForConfigAndClient(&rest.Config{Host: host, BearerToken: token}, http.DefaultClient) // want "HTTP client is blank"
}

func plainLiteral(host string) {
	kubernetes.NewForConfigAndClient(&rest.Config{Host: host, QPS: 50}, http.DefaultClient)
}

func ownTransport(cfg *rest.Config, transport http.RoundTripper) {
	kubernetes.NewForConfigAndClient(cfg, &http.Client{Transport: transport})
}

func transportSetLater(cfg *rest.Config) {
	httpClient := &http.Client{}
	httpClient.Transport, _ = rest.TransportFor(cfg)
	kubernetes.NewForConfigAndClient(cfg, httpClient)
}

func connect(cfg *rest.Config, httpClient *http.Client) (kubernetes.Interface, error) {
	if httpClient == nil {
		return kubernetes.NewForConfig(cfg)
	}
	return kubernetes.NewForConfigAndClient(cfg, httpClient)
}

func nilMeansBuildOne(cfg *rest.Config) {
	connect(cfg, nil)
}

func httpClientFor(cfg *rest.Config) (*http.Client, error) {
	httpClient, err := rest.HTTPClientFor(cfg)
	if err != nil {
		return nil, err
	}
	return httpClient, nil
}

func nilOnlyOnError(cfg *rest.Config) {
	httpClient, err := httpClientFor(cfg)
	if err != nil {
		return
	}
	kubernetes.NewForConfigAndClient(cfg, httpClient)
}
