// Package fixed starts its informer factory before it reads from a lister.
package fixed

import (
	"context"
	"fmt"

	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/kubevet/kubevet/proofs/internal/pod"
)

// Run prints a setting from a cached ConfigMap.
func Run(ctx context.Context) error {
	clientset, err := kubernetes.NewForConfig(ctrl.GetConfigOrDie())
	if err != nil {
		return err
	}
	factory := informers.NewSharedInformerFactoryWithOptions(clientset, 0, informers.WithNamespace(pod.Namespace()))
	lister := factory.Core().V1().ConfigMaps().Lister()
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())

	settings, err := lister.ConfigMaps(pod.Namespace()).Get("settings")
	if err != nil {
		return err
	}
	fmt.Println("mode:", settings.Data["mode"])
	return nil
}
