// Package buggy changes the cache's object, and then finds nothing to retry.
package buggy

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/kubevet/kubevet/proofs/internal/pod"
)

// Run marks a ConfigMap. Its first try is refused.
func Run(ctx context.Context) error {
	clientset := kubernetes.NewForConfigOrDie(ctrl.GetConfigOrDie())
	factory := informers.NewSharedInformerFactoryWithOptions(clientset, 0, informers.WithNamespace(pod.Namespace()))
	lister := factory.Core().V1().ConfigMaps().Lister().ConfigMaps(pod.Namespace())
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
	for _, manager := range []string{"no\nname", "operator"} {
		settings, err := lister.Get("settings")
		if err != nil || settings.Data["marked"] == "yes" {
			return err
		}
		settings.Data["marked"] = "yes"
		_, err = clientset.CoreV1().ConfigMaps(pod.Namespace()).Update(ctx, settings, metav1.UpdateOptions{FieldManager: manager})
		fmt.Println("update:", err)
	}
	return nil
}
