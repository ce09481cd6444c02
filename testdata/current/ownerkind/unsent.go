package ownerkind

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures.example/current/ownerkind/shopv1"
)

func tieToNode(till *shopv1.Till, node *corev1.Node) {
	owner := metav1.OwnerReference{APIVersion: node.APIVersion, Kind: node.Kind, Name: node.Name, UID: node.UID}
	till.SetOwnerReferences(append(till.GetOwnerReferences(), owner))
}

func onlyStatusWritten(ctx context.Context, c client.Client, clientset kubernetes.Interface, key client.ObjectKey) error {
	till := &shopv1.Till{}
	if err := c.Get(ctx, key, till); err != nil {
		return err
	}
	node, err := clientset.CoreV1().Nodes().Get(ctx, key.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	tieToNode(till, node)
	return c.Status().Update(ctx, till)
}

func wholeWritten(ctx context.Context, c client.Client, clientset kubernetes.Interface, key client.ObjectKey) error {
	till := &shopv1.Till{}
	if err := c.Get(ctx, key, till); err != nil {
		return err
	}
	node, err := clientset.CoreV1().Nodes().Get(ctx, key.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	tieToNode(till, node) // want `read from the TypeMeta`
	return c.Update(ctx, till)
}
