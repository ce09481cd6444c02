package own

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Create(ctx context.Context, c client.Client, owner, child client.Object) error {
	if err := ctrl.SetControllerReference(owner, child, c.Scheme()); err != nil {
		return err
	}
	return c.Create(ctx, child)
}
