// Package fixed raises its rate limit before it builds its client.
package fixed

import (
	"context"
	"errors"
	"os"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/kubevet/kubevet/proofs/internal/pod"
)

// Run makes a burst of requests that is well within the limit it asks for.
func Run(ctx context.Context) error {
	cfg, err := clientcmd.BuildConfigFromFlags("", os.Getenv("KUBECONFIG"))
	if err != nil {
		return err
	}
	cfg.Burst = 10
	cfg.QPS = 1000
	clientset, err := kubernetes.NewForConfig(cfg)
	if err != nil {
		return err
	}

	errs := make([]error, 100)
	var requests sync.WaitGroup
	for i := range errs {
		requests.Go(func() {
			_, errs[i] = clientset.CoreV1().ConfigMaps(pod.Namespace()).List(ctx, metav1.ListOptions{})
		})
	}
	requests.Wait()
	return errors.Join(errs...)
}
