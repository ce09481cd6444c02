package app

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures.example/current/ownerkind/shopv1"
	"fixtures.example/current/ownerscope/chain/roles"
)

func Open(ctx context.Context, c client.Client, region *shopv1.Region, shop *shopv1.Shop) error {
	if err := roles.Grant(ctx, c, region); err != nil {
		return err
	}
	return roles.Grant(ctx, c, shop) // want `namespaced Shop cannot own a cluster-scoped ClusterRole`
}
