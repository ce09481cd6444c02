// Package session is where the two are paired.
package session

import (
	"net/http"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"fixtures.example/current/clientmismatch/chain/dial"
)

// A Session keeps one HTTP client.
type Session struct{ httpClient *http.Client }

// New returns a session with the identity of cfg.
func New(cfg *rest.Config) *Session { return &Session{httpClient: dial.Client(cfg)} }

// Clientset talks to the host of cfg.
func (s *Session) Clientset(cfg *rest.Config) (kubernetes.Interface, error) {
	return kubernetes.NewForConfigAndClient(cfg, s.httpClient)
}
