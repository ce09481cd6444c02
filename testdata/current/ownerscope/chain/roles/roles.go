package roles

import (
	"context"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures.example/current/ownerscope/chain/own"
)

func Grant(ctx context.Context, c client.Client, owner client.Object) error {
	return own.Create(ctx, c, owner, &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: owner.GetName()}})
}
