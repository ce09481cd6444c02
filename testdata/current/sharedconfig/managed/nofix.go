package managed

import (
	"net/http"
	"time"

	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
)

// With no variable to hold a copy, there is no fix.
func direct(mgr ctrl.Manager) {
	mgr.GetConfig().Timeout = time.Minute // want "Timeout is written to a shared config"
}

func wrap(mgr ctrl.Manager, wrapper func(http.RoundTripper) http.RoundTripper) {
	mgr.GetConfig().Wrap(wrapper) // want "WrapTransport is written to a shared config"
}

func insecure(cfg *rest.Config) { cfg.Insecure = true }

func throughHelper(mgr ctrl.Manager) {
	insecure(rest.CopyConfig(mgr.GetConfig()))
	insecure(mgr.GetConfig()) // want "Insecure is written to a shared config"
}
