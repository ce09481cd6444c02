package silent

import (
	"os"
	"strings"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"
	ctrl "sigs.k8s.io/controller-runtime"
)

func tokenIn(path string) string {
	data, _ := os.ReadFile(path)
	return strings.TrimSpace(string(data))
}

func podsOwnToken() (kubernetes.Interface, error) {
	data, err := os.ReadFile("/var/run/secrets/kubernetes.io/serviceaccount/token")
	if err != nil {
		return nil, err
	}
	cfg := ctrl.GetConfigOrDie()
	cfg.BearerToken = string(data)
	return kubernetes.NewForConfig(cfg)
}

func podsOwnTokenByHelper() (kubernetes.Interface, error) {
	cfg := ctrl.GetConfigOrDie()
	cfg.BearerToken = tokenIn("/var/run/secrets/kubernetes.io/serviceaccount/token")
	return kubernetes.NewForConfig(cfg)
}

func anotherAccountsToken() (kubernetes.Interface, error) {
	cfg := ctrl.GetConfigOrDie()
	cfg.BearerToken = tokenIn("/var/run/secrets/tenant/token") // want `BearerTokenFile may still be set`
	return kubernetes.NewForConfig(cfg)
}

func pluginsToken(run func(command string) string) (kubernetes.Interface, error) {
	cfg := ctrl.GetConfigOrDie()
	if plugin := cfg.ExecProvider; plugin != nil {
		cfg.BearerToken, cfg.ExecProvider = run(plugin.Command), nil
	}
	return kubernetes.NewForConfig(cfg)
}

func pluginOnlyDropped(token string) (kubernetes.Interface, error) {
	cfg := ctrl.GetConfigOrDie()
	cfg.ExecProvider = nil
	cfg.BearerToken = token // want `BearerTokenFile may still be set`
	return kubernetes.NewForConfig(cfg)
}

func onlyInAPod(header string) (kubernetes.Interface, error) {
	if _, err := os.Stat("/var/run/secrets/kubernetes.io/serviceaccount/token"); err != nil {
		return nil, err
	}
	cfg := ctrl.GetConfigOrDie()
	cfg.BearerToken = strings.TrimPrefix(header, "Bearer ") // want `BearerTokenFile may still be set`
	return kubernetes.NewForConfig(cfg)
}

func byAddress(url, token string) (kubernetes.Interface, error) {
	cfg, _ := clientcmd.BuildConfigFromFlags(url, "")
	cfg.BearerToken = token
	return kubernetes.NewForConfig(cfg)
}

func byNothing(token string) (kubernetes.Interface, error) {
	cfg, _ := clientcmd.BuildConfigFromFlags("", "")
	cfg.BearerToken = token // want `BearerTokenFile may still be set`
	return kubernetes.NewForConfig(cfg)
}
