// Package standalone holds informers that belong to no factory.
package standalone

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
)

func Shared(lw cache.ListerWatcher, h cache.ResourceEventHandler) {
	informer := cache.NewSharedIndexInformer(lw, &corev1.Pod{}, 0, nil) // want "informer .* never run"
	informer.AddEventHandler(h)
}

func SharedRun(ctx context.Context, lw cache.ListerWatcher, h cache.ResourceEventHandler) {
	informer := cache.NewSharedIndexInformer(lw, &corev1.Pod{}, 0, nil)
	informer.AddEventHandler(h)
	go informer.Run(ctx.Done())
}

func Generated(c kubernetes.Interface) []any {
	informer := v1.NewPodInformer(c, "apps", 0, nil) // want "never run"
	return informer.GetStore().List()
}

func GeneratedRun(ctx context.Context, c kubernetes.Interface) []any {
	informer := v1.NewPodInformer(c, "apps", 0, nil)
	go informer.RunWithContext(ctx)
	cache.WaitForCacheSync(ctx.Done(), informer.HasSynced)
	return informer.GetStore().List()
}

func WithStore(ctx context.Context, options cache.InformerOptions) []any {
	store, controller := cache.NewInformerWithOptions(options) // want "never run"
	cache.WaitForCacheSync(ctx.Done(), controller.HasSynced)
	return store.List()
}

func RunLent(options cache.InformerOptions, spawn func(func(<-chan struct{}))) []any {
	store, controller := cache.NewInformerWithOptions(options)
	spawn(controller.Run)
	return store.List()
}

func seed(informer cache.SharedIndexInformer, pods []*corev1.Pod) {
	for _, pod := range pods {
		informer.GetIndexer().Add(pod)
	}
}

// FilledByHand simulates a cluster, and so has nothing to watch.
func FilledByHand(c kubernetes.Interface, pods []*corev1.Pod) []any {
	informer := v1.NewPodInformer(c, "apps", 0, nil)
	seed(informer, pods)
	return informer.GetStore().List()
}

func AnotherFilledByHand(c kubernetes.Interface, pod *corev1.Pod) []any {
	simulated := v1.NewPodInformer(c, "apps", 0, nil)
	simulated.GetStore().Add(pod)
	live := v1.NewPodInformer(c, "apps", 0, nil) // want "never run"
	return live.GetStore().List()
}
