package lookup

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures.example/current/ownerkind/shopv1"
	"fixtures.example/current/sharedowner/chain/certs"
)

func Owner(ctx context.Context, c client.Client, child metav1.ObjectMeta) (*unstructured.Unstructured, error) {
	for _, ref := range child.OwnerReferences {
		owner := &unstructured.Unstructured{}
		owner.SetAPIVersion(ref.APIVersion)
		owner.SetKind(ref.Kind)
		return owner, c.Get(ctx, client.ObjectKey{Namespace: child.Namespace, Name: ref.Name}, owner)
	}
	return nil, fmt.Errorf("%s has no owner", child.Name)
}

func ShopOf(ctx context.Context, c client.Client, member *unstructured.Unstructured) (*shopv1.Shop, error) {
	name, _, err := unstructured.NestedString(member.Object, "spec", "shopName")
	if err != nil {
		return nil, err
	}
	shop := &shopv1.Shop{}
	return shop, c.Get(ctx, client.ObjectKey{Namespace: member.GetNamespace(), Name: name}, shop)
}

func SaveCerts(ctx context.Context, c client.Client, group client.Object, owner *metav1.OwnerReference) error {
	return certs.Save(ctx, c, client.ObjectKeyFromObject(group), *owner)
}
