// Package fleet passes the config on.
package fleet

import (
	"k8s.io/client-go/rest"

	"fixtures.example/current/sharedconfig/chain/store"
)

// A Fleet knows its hub.
type Fleet struct{ hub *store.Store }

// Hub returns the hub's config.
func (f *Fleet) Hub() *rest.Config { return f.hub.Config() }

// HubCopy returns a copy of the hub's config.
func (f *Fleet) HubCopy() *rest.Config { return rest.CopyConfig(f.hub.Config()) }
