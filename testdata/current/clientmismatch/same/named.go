package same

import (
	"net/http"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

type member struct{ config *rest.Config }

func LookedUpByName(hub, spoke *rest.Config) (*kubernetes.Clientset, error) {
	members := map[string]member{"hub": {hub}, "spoke": {spoke}}
	httpClient, err := rest.HTTPClientFor(hub)
	if err != nil {
		return nil, err
	}
	return kubernetes.NewForConfigAndClient(members["hub"].config, httpClient)
}

func BuiltByName(hub, spoke *rest.Config) (*kubernetes.Clientset, error) {
	configs := map[string]*rest.Config{"hub": hub, "spoke": spoke}
	httpClient, err := rest.HTTPClientFor(configs["spoke"])
	if err != nil {
		return nil, err
	}
	return kubernetes.NewForConfigAndClient(spoke, httpClient)
}

func WrongName(hub, spoke *rest.Config) (*kubernetes.Clientset, error) {
	members := map[string]member{"hub": {hub}, "spoke": {spoke}}
	var httpClient *http.Client
	httpClient, _ = rest.HTTPClientFor(hub)
	return kubernetes.NewForConfigAndClient(members["spoke"].config, httpClient) // want `built from another config`
}
