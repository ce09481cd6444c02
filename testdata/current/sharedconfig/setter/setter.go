// Package setter changes shared state on purpose.
package setter

import (
	"net/http"

	"github.com/spf13/cobra"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

type Builder struct{ cfg *rest.Config }

func (b *Builder) config() *rest.Config { return b.cfg }

func (b *Builder) WithHost(host string) *Builder {
	b.config().Host = host
	return b
}

func (b *Builder) ClientFor(host string) (*kubernetes.Clientset, error) {
	b.config().Host = host // want `Host is written to a shared config`
	return kubernetes.NewForConfig(b.config())
}

func Command(transport http.RoundTripper) *cobra.Command {
	return &cobra.Command{PersistentPreRun: func(*cobra.Command, []string) { http.DefaultClient.Transport = transport }}
}
