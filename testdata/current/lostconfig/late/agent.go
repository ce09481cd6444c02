package late

import (
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

// connect names the agent only on the original, which costs nothing: it is the name that clients take anyway.
func connect(config *rest.Config) (*kubernetes.Clientset, error) {
	own := *config
	config.UserAgent = rest.DefaultKubernetesUserAgent()
	return kubernetes.NewForConfig(&own)
}

func DefaultAgent() (*kubernetes.Clientset, error) {
	config, _ := rest.InClusterConfig()
	return connect(config)
}

func OwnAgent() (*kubernetes.Clientset, error) {
	config, _ := rest.InClusterConfig()
	own := *config
	config.UserAgent = "till/" + rest.DefaultKubernetesUserAgent() // want `UserAgent is set on a config that is never used`
	return kubernetes.NewForConfig(&own)
}
