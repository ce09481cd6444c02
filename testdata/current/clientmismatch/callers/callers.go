// Package callers knows which config goes with a manager.
package callers

import (
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	ctrl "sigs.k8s.io/controller-runtime"

	"fixtures.example/current/clientmismatch/callers/lib"
)

func ConnectBoth(mgr ctrl.Manager, kubeconfig []byte) {
	remote, _ := clientcmd.RESTConfigFromKubeConfig(kubeconfig)
	lib.Connect(mgr, mgr.GetConfig())
	lib.Connect(mgr, remote) // want "HTTP client was built from another config"
}

func ByName(mgr ctrl.Manager, kubeconfigs map[string][]byte) {
	configs := map[string]*rest.Config{}
	for name, kubeconfig := range kubeconfigs {
		configs[name], _ = clientcmd.RESTConfigFromKubeConfig(kubeconfig)
	}
	configs["local"] = mgr.GetConfig()
	kubernetes.NewForConfigAndClient(configs["local"], mgr.GetHTTPClient())
}
