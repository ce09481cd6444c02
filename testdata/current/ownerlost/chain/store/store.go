package store

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Save(ctx context.Context, c client.Client, object client.Object) error {
	return c.Create(ctx, object)
}
