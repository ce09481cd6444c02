package app

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures.example/current/ownerkind/shopv1"
	"fixtures.example/current/ownerlost/chain/own"
)

func Open(ctx context.Context, c client.Client, shop *shopv1.Shop) error {
	if err := own.OwnThenSave(ctx, c, shop, &corev1.Secret{}); err != nil {
		return err
	}
	return own.SaveThenOwn(ctx, c, shop, &corev1.ConfigMap{}) // want `set after the object's last write`
}
