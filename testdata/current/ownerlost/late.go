package ownerlost

import (
	"context"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"fixtures.example/current/ownerkind/shopv1"
)

func newPod(shop *shopv1.Shop) *corev1.Pod {
	return &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: shop.Namespace, Name: shop.Name}}
}

func refsTo(shop *shopv1.Shop) []metav1.OwnerReference {
	return []metav1.OwnerReference{*metav1.NewControllerRef(shop, shopv1.GroupVersion.WithKind("Shop"))}
}

func afterCreate(ctx context.Context, c client.Client, shop *shopv1.Shop) error {
	pod := newPod(shop)
	if err := c.Create(ctx, pod); err != nil {
		return err
	}
	return ctrl.SetControllerReference(shop, pod, c.Scheme()) // want `set after the object's last write`
}

func beforeCreate(ctx context.Context, c client.Client, shop *shopv1.Shop) error {
	pod := newPod(shop)
	if err := ctrl.SetControllerReference(shop, pod, c.Scheme()); err != nil {
		return err
	}
	return c.Create(ctx, pod)
}

func afterCreateOrUpdate(ctx context.Context, c client.Client, shop *shopv1.Shop) error {
	pod := newPod(shop)
	if _, err := ctrl.CreateOrUpdate(ctx, c, pod, func() error { return nil }); err != nil {
		return err
	}
	return controllerutil.SetOwnerReference(shop, pod, c.Scheme()) // want `set after the object's last write`
}

func insideMutate(ctx context.Context, c client.Client, shop *shopv1.Shop) error {
	pod := newPod(shop)
	_, err := controllerutil.CreateOrPatch(ctx, c, pod, func() error {
		return ctrl.SetControllerReference(shop, pod, c.Scheme())
	})
	return err
}

func afterClientsetCreate(ctx context.Context, c kubernetes.Interface, shop *shopv1.Shop) error {
	pod := newPod(shop)
	_, err := c.CoreV1().Pods(pod.Namespace).Create(ctx, pod, metav1.CreateOptions{})
	pod.OwnerReferences = refsTo(shop) // want `set after the object's last write`
	return err
}

func onlyStatusFollows(ctx context.Context, c client.Client, shop *shopv1.Shop) error {
	pod := newPod(shop)
	if err := c.Update(ctx, pod); err != nil {
		return err
	}
	pod.SetOwnerReferences(refsTo(shop)) // want `set after the object's last write`
	return c.Status().Update(ctx, pod)
}

func fetchedAndOnlyStatusWritten(ctx context.Context, c client.Client, shop *shopv1.Shop) error {
	pod := &corev1.Pod{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(shop), pod); err != nil {
		return err
	}
	pod.SetOwnerReferences(refsTo(shop)) // want `only the object's status is written`
	return c.Status().Update(ctx, pod)
}

func writtenAgain(ctx context.Context, c client.Client, shop *shopv1.Shop) error {
	pod := newPod(shop)
	if err := c.Create(ctx, pod); err != nil {
		return err
	}
	pod.SetOwnerReferences(refsTo(shop))
	return c.Update(ctx, pod)
}

func copyWritten(ctx context.Context, c client.Client, shop *shopv1.Shop) error {
	pod := newPod(shop)
	if err := c.Create(ctx, pod); err != nil {
		return err
	}
	pod.SetOwnerReferences(refsTo(shop))
	return c.Update(ctx, pod.DeepCopy())
}

func writtenOnReturn(ctx context.Context, c client.Client, shop *shopv1.Shop) (err error) {
	pod := newPod(shop)
	if err := c.Create(ctx, pod); err != nil {
		return err
	}
	defer func() { err = c.Update(ctx, pod) }()
	pod.SetOwnerReferences(refsTo(shop))
	return nil
}

func CallersObject(ctx context.Context, c client.Client, shop *shopv1.Shop, pod *corev1.Pod) error {
	if err := c.Create(ctx, pod); err != nil {
		return err
	}
	return ctrl.SetControllerReference(shop, pod, c.Scheme())
}

func Returned(ctx context.Context, c client.Client, shop *shopv1.Shop) (*corev1.Pod, error) {
	pod := newPod(shop)
	if err := c.Create(ctx, pod); err != nil {
		return nil, err
	}
	return pod, ctrl.SetControllerReference(shop, pod, c.Scheme())
}

func escapes(ctx context.Context, c client.Client, shop *shopv1.Shop, pending *sync.Map) error {
	pod := newPod(shop)
	if err := c.Create(ctx, pod); err != nil {
		return err
	}
	pod.SetOwnerReferences(refsTo(shop))
	pending.Store(pod.Name, pod)
	return nil
}

func statusCarriesMetadata(ctx context.Context, c client.Client, shop *shopv1.Shop) error {
	service := &corev1.Service{}
	if err := c.Create(ctx, service); err != nil {
		return err
	}
	service.SetOwnerReferences(refsTo(shop))
	return c.Status().Update(ctx, service)
}

func adoptedInMemory(ctx context.Context, c client.Client, shop *shopv1.Shop) error {
	pod := &corev1.Pod{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(shop), pod); err != nil {
		return err
	}
	return ctrl.SetControllerReference(shop, pod, c.Scheme()) // want `never written back`
}

func adoptedThroughCopy(ctx context.Context, c client.Client, shop *shopv1.Shop) error {
	pod := &corev1.Pod{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(shop), pod); err != nil {
		return err
	}
	if err := ctrl.SetControllerReference(shop, pod, c.Scheme()); err != nil {
		return err
	}
	return c.Update(ctx, pod.DeepCopy())
}
