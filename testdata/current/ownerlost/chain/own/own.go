package own

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures.example/current/ownerlost/chain/store"
)

func SaveThenOwn(ctx context.Context, c client.Client, owner, child client.Object) error {
	if err := store.Save(ctx, c, child); err != nil {
		return err
	}
	return ctrl.SetControllerReference(owner, child, c.Scheme())
}

func OwnThenSave(ctx context.Context, c client.Client, owner, child client.Object) error {
	if err := ctrl.SetControllerReference(owner, child, c.Scheme()); err != nil {
		return err
	}
	return store.Save(ctx, c, child)
}
