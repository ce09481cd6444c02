// Package dial is where the HTTP client is built.
package dial

import (
	"net/http"

	"k8s.io/client-go/rest"
)

// Client builds the HTTP client of cfg.
func Client(cfg *rest.Config) *http.Client {
	httpClient, err := rest.HTTPClientFor(cfg)
	if err != nil {
		panic(err)
	}
	return httpClient
}
