package standalone

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
)

func stock(informer cache.SharedIndexInformer) { _ = informer.GetStore().Add(&corev1.Pod{}) }

// Stocked is for simulations: its informer holds a pod without running.
func Stocked(source cache.ListerWatcher) cache.SharedIndexInformer {
	informer := cache.NewSharedIndexInformer(source, &corev1.Pod{}, 0, nil)
	stock(informer)
	return informer
}

func CountStocked(source cache.ListerWatcher) int { return len(Stocked(source).GetStore().List()) }

func StockedFactory(client kubernetes.Interface) informers.SharedInformerFactory {
	factory := informers.NewSharedInformerFactory(client, 0)
	_ = factory.Core().V1().Pods().Informer().GetStore().Add(&corev1.Pod{})
	return factory
}

func ReadStocked(client kubernetes.Interface) (*corev1.Pod, error) {
	return StockedFactory(client).Core().V1().Pods().Lister().Pods("").Get("")
}

func Unstocked(source cache.ListerWatcher) cache.SharedIndexInformer {
	return cache.NewSharedIndexInformer(source, &corev1.Pod{}, 0, nil) // want `never run`
}

func CountUnstocked(source cache.ListerWatcher) int { return len(Unstocked(source).GetStore().List()) }
