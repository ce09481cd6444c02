// Package externalversions has the shape of a factory that informer-gen writes for a project's own API.
package externalversions

import (
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/informers"

	"fixtures.example/current/neverstarted/generated/externalversions/shop"
)

type SharedInformerFactory interface {
	Start(stop <-chan struct{})
	WaitForCacheSync(stop <-chan struct{}) map[schema.GroupVersionResource]bool
	ForResource(schema.GroupVersionResource) (informers.GenericInformer, error)
	Shop() shop.Interface
}

func NewSharedInformerFactory(client any, resync time.Duration) SharedInformerFactory {
	return client.(func(time.Duration) SharedInformerFactory)(resync)
}
