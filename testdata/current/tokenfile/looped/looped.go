package looped

import (
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

func Cleared(token string) {
	home, _ := rest.InClusterConfig()
	configs := map[string]*rest.Config{"home": home}
	for _, config := range configs {
		config.BearerTokenFile = ""
	}
	home.BearerToken = token
	kubernetes.NewForConfigOrDie(home)
}

func OnlyTuned(token string) {
	home, _ := rest.InClusterConfig()
	configs := map[string]*rest.Config{"home": home}
	for _, config := range configs {
		config.QPS = 50
	}
	home.BearerToken = token // want "BearerTokenFile may still be set"
	kubernetes.NewForConfigOrDie(home)
}
