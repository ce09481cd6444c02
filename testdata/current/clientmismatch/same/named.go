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

type fleet struct{ configs map[string]*rest.Config }

func (f *fleet) httpClient(name string) *http.Client {
	httpClient, _ := rest.HTTPClientFor(f.configs[name])
	return httpClient
}

func (f *fleet) ConstantAndComputedKey() (*kubernetes.Clientset, error) {
	return kubernetes.NewForConfigAndClient(f.configs["hub"], f.httpClient("hub"))
}

func (f *fleet) JustStored(hub *rest.Config) (*kubernetes.Clientset, error) {
	f.configs["hub"] = hub
	httpClient, _ := rest.HTTPClientFor(hub)
	return kubernetes.NewForConfigAndClient(f.configs["hub"], httpClient)
}
