package probe

import (
	"context"
	"errors"
	"log"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func mayAdopt(ctx context.Context, c client.Client, owner client.Object) error {
	var pod corev1.Pod
	_ = c.Get(ctx, client.ObjectKeyFromObject(owner), &pod)
	if ctrl.SetControllerReference(owner, &pod, c.Scheme()) != nil {
		return errors.New("the pod is taken")
	}
	return nil
}

func adopts(ctx context.Context, c client.Client, owner client.Object) error {
	var pod corev1.Pod
	_ = c.Get(ctx, client.ObjectKeyFromObject(owner), &pod)
	if ctrl.SetControllerReference(owner, &pod, c.Scheme()) != nil { // want "never written back"
		return errors.New("the pod is taken")
	}
	log.Print("adopted")
	return nil
}

func lastReference(ctx context.Context, c client.Client, owner client.Object) metav1.OwnerReference {
	var pod corev1.Pod
	_ = c.Get(ctx, client.ObjectKeyFromObject(owner), &pod)
	_ = ctrl.SetControllerReference(owner, &pod, c.Scheme())
	return pod.OwnerReferences[len(pod.OwnerReferences)-1]
}
