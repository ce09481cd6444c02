package ownerscope

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures.example/current/ownerkind/shopv1"
)

func settingsIn(namespace string) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "settings"}}
}

func otherNamespace(ctx context.Context, c client.Client) error {
	web := &appsv1.Deployment{}
	if err := c.Get(ctx, client.ObjectKey{Namespace: "shop-system", Name: "web"}, web); err != nil {
		return err
	}
	return ctrl.SetControllerReference(web, settingsIn("monitoring"), c.Scheme()) // want `owner in namespace "shop-system" cannot own an object in "monitoring"`
}

func sameNamespace(ctx context.Context, c client.Client) error {
	web := &appsv1.Deployment{}
	if err := c.Get(ctx, client.ObjectKey{Namespace: "shop-system", Name: "web"}, web); err != nil {
		return err
	}
	return ctrl.SetControllerReference(web, settingsIn("shop-system"), c.Scheme())
}

func movedBeside(scheme *runtime.Scheme) error {
	owner, child := settingsIn("shop-system"), settingsIn("monitoring")
	child.SetNamespace(owner.Namespace)
	return ctrl.SetControllerReference(owner, child, scheme)
}

func namespaceKnownAtRunTime(shop *shopv1.Shop, scheme *runtime.Scheme) error {
	return ctrl.SetControllerReference(shop, settingsIn("monitoring"), scheme)
}

func comparedFirst(scheme *runtime.Scheme) error {
	owner, child := settingsIn("shop-system"), settingsIn("monitoring")
	if owner.Namespace == child.Namespace {
		return ctrl.SetControllerReference(owner, child, scheme)
	}
	return nil
}

func ownerCreatedFirst(ctx context.Context, c client.Client) error {
	owner := settingsIn("shop-system")
	if err := c.Create(ctx, owner); err != nil {
		return err
	}
	return ctrl.SetControllerReference(owner, settingsIn("monitoring"), c.Scheme()) // want `owner in namespace "shop-system" cannot own`
}

func ownerMovedOutOfSight(c client.Client, move func(client.Object)) error {
	owner := settingsIn("shop-system")
	move(owner)
	return ctrl.SetControllerReference(owner, settingsIn("monitoring"), c.Scheme())
}
