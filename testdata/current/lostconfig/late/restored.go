package late

import (
	"time"

	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
)

func PutsBackTheTimeout() {
	cfg := ctrl.GetConfigOrDie()
	old := cfg.Timeout
	cfg.Timeout = time.Second
	_, _ = kubernetes.NewForConfig(cfg)
	cfg.Timeout = old
}
