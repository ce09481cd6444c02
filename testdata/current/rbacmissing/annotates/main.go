// An apply to pods that were listed two calls above creates none.
package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// +kubebuilder:rbac:groups="",resources=pods,verbs=list;patch

type annotator struct{ client client.Client }

func (a *annotator) annotate(ctx context.Context, namespace, name string) error {
	return a.client.Apply(ctx, corev1ac.Pod(name, namespace).WithAnnotations(map[string]string{"seen": "yes"}))
}

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	ctx, a := context.Background(), &annotator{mgr.GetClient()}
	var pods corev1.PodList
	_ = mgr.GetAPIReader().List(ctx, &pods)
	for _, pod := range pods.Items {
		_ = a.annotate(ctx, pod.Namespace, pod.Name)
	}
}
