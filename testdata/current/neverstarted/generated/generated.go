// Package generated uses a factory that is known only by its shape.
package generated

import (
	"context"

	"k8s.io/client-go/tools/cache"

	"fixtures.example/current/neverstarted/generated/externalversions"
)

func Forgotten(client any) cache.GenericLister {
	factory := externalversions.NewSharedInformerFactory(client, 0) // want "never started"
	return factory.Shop().V1().Widgets().Lister()
}

func Started(ctx context.Context, client any) cache.GenericLister {
	factory := externalversions.NewSharedInformerFactory(client, 0)
	lister := factory.Shop().V1().Widgets().Lister()
	factory.Start(ctx.Done())
	return lister
}
