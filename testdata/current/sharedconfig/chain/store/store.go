// Package store holds the config.
package store

import "k8s.io/client-go/rest"

// A Store keeps one config.
type Store struct{ cfg *rest.Config }

// Config returns the config itself.
func (s *Store) Config() *rest.Config { return s.cfg }
