package changed

import (
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
)

func NamesTheFieldThatIsSet(mgr ctrl.Manager, key []byte) {
	cfg := rest.AnonymousClientConfig(mgr.GetConfig())
	cfg.KeyData = key
	_, _ = kubernetes.NewForConfigAndClient(cfg, mgr.GetHTTPClient()) // want `without the change to KeyData`
}
