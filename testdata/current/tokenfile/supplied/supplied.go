// Package supplied copies inputs that only its own code can supply.
package supplied

import (
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	ctrl "sigs.k8s.io/controller-runtime"
)

func guestClient(base *rest.Config, token string) (*kubernetes.Clientset, error) {
	cfg := rest.CopyConfig(base)
	cfg.BearerToken = token
	return kubernetes.NewForConfig(cfg)
}

func Anonymous(base *rest.Config, token string) {
	_, _ = guestClient(rest.AnonymousClientConfig(base), token)
}

func Parsed(kubeconfig []byte, token string) {
	base, _ := clientcmd.RESTConfigFromKubeConfig(kubeconfig)
	_, _ = guestClient(base, token)
}

func userClient(base *rest.Config, token string) (*kubernetes.Clientset, error) {
	cfg := *base
	cfg.BearerToken = token // want `BearerTokenFile may still be set`
	return kubernetes.NewForConfig(&cfg)
}

func OneCallerIsInCluster(token string) {
	_, _ = userClient(&rest.Config{Host: "https://guest"}, token)
	_, _ = userClient(ctrl.GetConfigOrDie(), token)
}

type Gateway struct{ anonymous, literal, own *rest.Config }

func NewGateway(cfg *rest.Config) *Gateway {
	return &Gateway{anonymous: rest.AnonymousClientConfig(cfg), literal: &rest.Config{Host: cfg.Host}, own: rest.CopyConfig(cfg)}
}

func (g *Gateway) FromAnonymous(token string) *rest.Config {
	cfg := rest.CopyConfig(g.anonymous)
	cfg.BearerToken = token
	return cfg
}

func (g *Gateway) FromLiteral(token string) *rest.Config {
	cfg := rest.CopyConfig(g.literal)
	cfg.BearerToken = token
	return cfg
}

func (g *Gateway) FromOwn(token string) *rest.Config {
	cfg := rest.CopyConfig(g.own)
	cfg.BearerToken = token // want `BearerTokenFile may still be set`
	return cfg
}
