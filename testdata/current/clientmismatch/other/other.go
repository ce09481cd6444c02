// Package other pairs a config with the HTTP client of another.
package other

import (
	"flag"
	"net/http"
	"os"

	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cluster"
)

func twoParameters(local, hub *rest.Config) {
	httpClient, _ := rest.HTTPClientFor(local)
	kubernetes.NewForConfigAndClient(local, httpClient)
	kubernetes.NewForConfigAndClient(hub, httpClient) // want "HTTP client was built from another config"
}

type options struct {
	Election    *rest.Config
	newRecorder func(name string, httpClient *http.Client, cfg *rest.Config) error
}

func parameterAndField(cfg *rest.Config, o options) {
	main, _ := cluster.New(cfg)
	o.newRecorder("main", main.GetHTTPClient(), rest.CopyConfig(cfg))
	o.newRecorder("election", main.GetHTTPClient(), rest.CopyConfig(o.Election)) // want "HTTP client was built from another config"
}

func twoKubeconfigs(localPath, hubPath string) {
	local, _ := clientcmd.BuildConfigFromFlags("", localPath)
	hub, _ := clientcmd.BuildConfigFromFlags("", hubPath)
	httpClient, _ := rest.HTTPClientFor(local)
	dynamic.NewForConfigAndClient(hub, httpClient) // want "HTTP client was built from another config"
}

func twoConstantKubeconfigs() {
	local, _ := clientcmd.BuildConfigFromFlags("", "/etc/local")
	hub, _ := clientcmd.BuildConfigFromFlags("", "/etc/hub")
	httpClient, _ := rest.HTTPClientFor(local)
	dynamic.NewForConfigAndClient(hub, httpClient) // want "HTTP client was built from another config"
}

func environmentVariables() {
	httpClient, _ := rest.HTTPClientFor(ctrl.GetConfigOrDie())
	local, _ := clientcmd.BuildConfigFromFlags("", os.Getenv("KUBECONFIG"))
	dynamic.NewForConfigAndClient(local, httpClient)
	hub, _ := clientcmd.BuildConfigFromFlags("", os.Getenv("HUB_KUBECONFIG"))
	dynamic.NewForConfigAndClient(hub, httpClient) // want "HTTP client was built from another config"

	hubClient, _ := rest.HTTPClientFor(hub)
	hubAgain, _ := clientcmd.BuildConfigFromFlags("", os.Getenv("HUB_KUBECONFIG"))
	dynamic.NewForConfigAndClient(hubAgain, hubClient)
}

func twoFlags() {
	localPath, hubPath := flag.String("local", "", ""), flag.String("hub", "", "")
	flag.Parse()
	local, _ := clientcmd.BuildConfigFromFlags("", *localPath)
	hub, _ := clientcmd.BuildConfigFromFlags("", *hubPath)
	httpClient, _ := rest.HTTPClientFor(local)
	dynamic.NewForConfigAndClient(hub, httpClient) // want "HTTP client was built from another config"
}

func managerAndSecret(mgr ctrl.Manager, kubeconfig []byte) {
	remote, _ := clientcmd.RESTConfigFromKubeConfig(kubeconfig)
	discovery.NewDiscoveryClientForConfigAndClient(remote, mgr.GetHTTPClient()) // want "HTTP client was built from another config"
}

func twoClusters(local, hub cluster.Cluster) {
	kubernetes.NewForConfigAndClient(hub.GetConfig(), hub.GetHTTPClient())
	kubernetes.NewForConfigAndClient(hub.GetConfig(), local.GetHTTPClient()) // want "HTTP client was built from another config"
}

func oneBranch(local, hub *rest.Config) {
	httpClient, _ := rest.HTTPClientFor(local)
	cfg := local
	if hub != nil {
		cfg = hub
	}
	kubernetes.NewForConfigAndClient(cfg, httpClient) // want "HTTP client was built from another config"
}

func transportInLiteral(local, hub *rest.Config) {
	transport, _ := rest.TransportFor(local)
	httpClient := &http.Client{Transport: transport}
	kubernetes.NewForConfigAndClient(local, httpClient)
	kubernetes.NewForConfigAndClient(hub, httpClient) // want "HTTP client was built from another config"
}

func connect(cfg *rest.Config, httpClient *http.Client) (kubernetes.Interface, error) {
	return kubernetes.NewForConfigAndClient(cfg, httpClient)
}

func callerOfHelper(local, hub *rest.Config) {
	httpClient, _ := rest.HTTPClientFor(local)
	connect(local, httpClient)
	connect(hub, httpClient) // want "HTTP client was built from another config"
}
