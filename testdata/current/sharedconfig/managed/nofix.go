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

// A copy would be used by nothing.
func onlyWritten(cfg *rest.Config) (ctrl.Manager, error) {
	mgr, err := ctrl.NewManager(cfg, ctrl.Options{})
	if err != nil {
		return nil, err
	}
	shared := mgr.GetConfig()
	shared.Timeout = time.Minute // want "Timeout is written to a shared config"
	return mgr, nil
}

// This is tokenfile's.
func token(mgr ctrl.Manager, token string) {
	mgr.GetConfig().BearerToken = token
}
