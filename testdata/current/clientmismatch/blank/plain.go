package blank

import (
	"net/http"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

func DefaultWhereNothingIsNeeded(cfg *rest.Config) {
	transport, _ := rest.TransportFor(cfg)
	httpClient := http.DefaultClient
	if transport != http.DefaultTransport {
		httpClient = &http.Client{Transport: transport}
	}
	_, _ = kubernetes.NewForConfigAndClient(cfg, httpClient)
}

func BehindAProxy() {
	cfg, _ := clientcmd.BuildConfigFromFlags("http://localhost:8001", "")
	_, _ = kubernetes.NewForConfigAndClient(cfg, http.DefaultClient)
}

func FromAKubeconfig() {
	cfg, _ := clientcmd.BuildConfigFromFlags("", "/etc/kubeconfig")
	_, _ = kubernetes.NewForConfigAndClient(cfg, http.DefaultClient) // want `HTTP client is blank`
}
