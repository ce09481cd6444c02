// Package watch is the far end of a chain of three packages.
package watch

import (
	"context"

	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
)

func NewFactory(c kubernetes.Interface) informers.SharedInformerFactory {
	return informers.NewSharedInformerFactory(c, 0)
}

func Run(ctx context.Context, factory informers.SharedInformerFactory) { factory.Start(ctx.Done()) }
