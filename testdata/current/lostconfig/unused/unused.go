// Package unused tunes a config and passes another.
package unused

import (
	"time"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
)

func freshLoadInstead(qps float32) {
	cfg := ctrl.GetConfigOrDie()
	cfg.QPS = qps // want "QPS and Burst are set on a config that is never used"
	cfg.Burst = 100
	ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
}

func originalInstead(base *rest.Config, user string) (kubernetes.Interface, error) {
	cfg := rest.CopyConfig(base)
	cfg.Impersonate.UserName = user // want "Impersonate is set on a config that is never used"
	return kubernetes.NewForConfig(base)
}

func originalOfValueCopy(base *rest.Config) (kubernetes.Interface, error) {
	cfg := *base
	cfg.Timeout = time.Minute // want "Timeout is set on a config that is never used"
	return kubernetes.NewForConfig(base)
}

func throughLoader() {
	ctrl.GetConfigOrDie().QPS = 50 // want "QPS is set on a config that is never used"
	ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
}

func used() {
	cfg := ctrl.GetConfigOrDie()
	cfg.QPS = 50
	ctrl.NewManager(cfg, ctrl.Options{})
}

func usedThroughCopy() {
	cfg := ctrl.GetConfigOrDie()
	cfg.QPS = 50
	copied := *cfg
	kubernetes.NewForConfig(&copied)
}

func returned() *rest.Config {
	cfg := ctrl.GetConfigOrDie()
	cfg.QPS = 50
	return cfg
}

func returnedByValue() rest.Config {
	cfg := *ctrl.GetConfigOrDie()
	cfg.QPS = 50
	return cfg
}

type holder struct{ cfg *rest.Config }

func (h *holder) stored() {
	cfg := ctrl.GetConfigOrDie()
	h.cfg = cfg
	cfg.QPS = 50
}

func escapes(use func(any)) {
	cfg := ctrl.GetConfigOrDie()
	use(cfg)
	cfg.QPS = 50
}

func captured() func() {
	cfg := ctrl.GetConfigOrDie()
	connect := func() { kubernetes.NewForConfig(cfg) }
	cfg.QPS = 50
	return connect
}

func parameter(cfg *rest.Config) {
	cfg.QPS = 50
}
