package reach

import (
	"net/http"
	"time"

	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Options struct{ HTTP *http.Client }

func Defaults() *Options { return &Options{HTTP: &http.Client{Timeout: time.Minute}} }

func Server(config *rest.Config, options *Options) (client.Client, error) {
	return client.New(config, client.Options{HTTPClient: options.HTTP})
}
