// Package redacted changes credentials to hide them.
package redacted

import (
	"fmt"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
)

func Described(cfg *rest.Config) string {
	safe := rest.CopyConfig(cfg)
	safe.Password = "REDACTED"
	safe.KeyData = []byte("REDACTED")
	return fmt.Sprintf("%+v", safe)
}

func Wiped() (*kubernetes.Clientset, error) {
	cfg := ctrl.GetConfigOrDie()
	clientset, err := kubernetes.NewForConfig(cfg)
	cfg.BearerToken, cfg.KeyData = "", nil
	return clientset, err
}

func OnlyTheHostIsLogged(cfg *rest.Config, password string) (*kubernetes.Clientset, error) {
	user := rest.CopyConfig(cfg)
	user.Password = password // want `Password is set on a config that is never used`
	klog.InfoS("connecting", "host", user.Host)
	return kubernetes.NewForConfig(cfg)
}

func TunedAndLogged(cfg *rest.Config) (*kubernetes.Clientset, error) {
	fast := rest.CopyConfig(cfg)
	fast.QPS = 100 // want `QPS is set on a config that is never used`
	klog.InfoS("connecting", "config", fast)
	return kubernetes.NewForConfig(cfg)
}
