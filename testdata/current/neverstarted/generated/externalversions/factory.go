// Package externalversions has the shape of a factory that informer-gen writes for a project's own API.
package externalversions

import (
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/tools/cache"
)

type SharedInformerFactory interface {
	Start(stop <-chan struct{})
	WaitForCacheSync(stop <-chan struct{}) map[schema.GroupVersionResource]bool
	ForResource(schema.GroupVersionResource) (WidgetInformer, error)
	Shop() Group
}

type Group interface{ V1() Version }

type Version interface{ Widgets() WidgetInformer }

type WidgetInformer interface {
	Informer() cache.SharedIndexInformer
	Lister() cache.GenericLister
}

func NewSharedInformerFactory(client any, resync time.Duration) SharedInformerFactory {
	return client.(func(time.Duration) SharedInformerFactory)(resync)
}
