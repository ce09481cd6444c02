// Package v1 has the shape of the informers of one API version.
package v1

import "k8s.io/client-go/tools/cache"

type Interface interface{ Widgets() WidgetInformer }

type WidgetInformer interface {
	Informer() cache.SharedIndexInformer
	Lister() cache.GenericLister
}
