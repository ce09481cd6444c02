// Package buggy takes every deleted thing for a ConfigMap.
package buggy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/kubevet/kubevet/proofs/internal/pod"
)

// Run follows ConfigMaps. One is deleted while its watch is down.
func Run(ctx context.Context) error {
	configMaps := kubernetes.NewForConfigOrDie(ctrl.GetConfigOrDie()).CoreV1().ConfigMaps(pod.Namespace())
	broken := false
	source := &cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			return configMaps.List(ctx, options)
		},
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			if broken {
				return configMaps.Watch(ctx, options)
			}
			broken = true
			time.Sleep(time.Second) // for the first list to reach the store
			return nil, cmp.Or(configMaps.Delete(ctx, "settings", metav1.DeleteOptions{}), errors.New("the watch broke"))
		},
	}
	informer := cache.NewSharedInformer(source, &corev1.ConfigMap{}, 0)
	_, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) {
		fmt.Println("forgot", obj.(*corev1.ConfigMap).Name)
	}})
	if err == nil {
		informer.RunWithContext(ctx)
	}
	return err
}
