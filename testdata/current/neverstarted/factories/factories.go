// Package factories holds informer factories, started and not.
package factories

import (
	"context"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/dynamic/dynamicinformer"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/metadata/metadatainformer"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

var pods = corev1.SchemeGroupVersion.WithResource("pods")

func Lister(c kubernetes.Interface) ([]*corev1.Pod, error) {
	factory := informers.NewSharedInformerFactory(c, 0) // want "informer factory .* never started"
	return factory.Core().V1().Pods().Lister().List(labels.Everything())
}

func Started(ctx context.Context, c kubernetes.Interface) ([]*corev1.Pod, error) {
	factory := informers.NewSharedInformerFactory(c, 0)
	lister := factory.Core().V1().Pods().Lister()
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
	return lister.List(labels.Everything())
}

func OnlyAwaited(ctx context.Context, c kubernetes.Interface, h cache.ResourceEventHandler) {
	factory := informers.NewSharedInformerFactoryWithOptions(c, 0, informers.WithNamespace("apps")) // want "never started"
	defer factory.Shutdown()
	informer := factory.Apps().V1().Deployments().Informer()
	informer.AddEventHandler(h)
	factory.WaitForCacheSync(ctx.Done())
	cache.WaitForCacheSync(ctx.Done(), informer.HasSynced)
}

func Typed(c kubernetes.Interface, h cache.ResourceEventHandler) {
	factory := informers.NewSharedInformerFactory(c, 0) // want "never started"
	factory.Core().V1().Pods().TypedInformer().AddEventHandler(h)
}

func StartedWithContext(ctx context.Context, c kubernetes.Interface, h cache.ResourceEventHandler) {
	factory := informers.NewSharedInformerFactory(c, 0)
	factory.Core().V1().Pods().TypedInformer().AddEventHandler(h)
	factory.StartWithContext(ctx)
}

func OneOfTwo(ctx context.Context, c kubernetes.Interface, h cache.ResourceEventHandler) {
	all := informers.NewSharedInformerFactory(c, 0)
	local := informers.NewSharedInformerFactoryWithOptions(c, 0, informers.WithNamespace("apps")) // want "never started"
	all.Core().V1().Nodes().Informer().AddEventHandler(h)
	local.Core().V1().Secrets().Informer().AddEventHandler(h)
	all.Start(ctx.Done())
}

func Dynamic(c dynamic.Interface, h cache.ResourceEventHandler) {
	factory := dynamicinformer.NewDynamicSharedInformerFactory(c, 0) // want "never started"
	factory.ForResource(pods).Informer().AddEventHandler(h)
}

func Metadata(c metadata.Interface, h cache.ResourceEventHandler) {
	factory := metadatainformer.NewSharedInformerFactory(c, 0) // want "never started"
	factory.ForResource(pods).Informer().AddEventHandler(h)
}

type starter interface{ Start(<-chan struct{}) }

func startAll(ctx context.Context, factories ...starter) {
	for _, f := range factories {
		f.Start(ctx.Done())
	}
}

func ByCallee(ctx context.Context, c kubernetes.Interface, d dynamic.Interface, h cache.ResourceEventHandler) {
	typed := informers.NewSharedInformerFactory(c, 0)
	untyped := dynamicinformer.NewDynamicSharedInformerFactory(d, 0)
	typed.Core().V1().Pods().Informer().AddEventHandler(h)
	untyped.ForResource(pods).Informer().AddEventHandler(h)
	startAll(ctx, typed, untyped)
}

func ByGoroutine(ctx context.Context, c kubernetes.Interface, h cache.ResourceEventHandler) {
	factory := informers.NewSharedInformerFactory(c, 0)
	factory.Core().V1().Pods().Informer().AddEventHandler(h)
	go factory.Start(ctx.Done())
}

func ByClosure(mgr manager.Manager, c kubernetes.Interface, h cache.ResourceEventHandler) error {
	factory := informers.NewSharedInformerFactory(c, 0)
	factory.Core().V1().Pods().Informer().AddEventHandler(h)
	return mgr.Add(manager.RunnableFunc(func(ctx context.Context) error {
		factory.Start(ctx.Done())
		return nil
	}))
}

func RunDirectly(ctx context.Context, c kubernetes.Interface, h cache.ResourceEventHandler) {
	informer := informers.NewSharedInformerFactory(c, 0).Core().V1().Pods().Informer()
	informer.AddEventHandler(h)
	go informer.Run(ctx.Done())
}

func InformerReturned(c kubernetes.Interface) cache.SharedIndexInformer {
	return informers.NewSharedInformerFactory(c, 0).Core().V1().Pods().Informer()
}

func Returned(c kubernetes.Interface, h cache.ResourceEventHandler) informers.SharedInformerFactory {
	factory := informers.NewSharedInformerFactory(c, 0)
	factory.Core().V1().Pods().Informer().AddEventHandler(h)
	return factory
}

func OutOfSight(c kubernetes.Interface, h cache.ResourceEventHandler, registry *sync.Map) {
	factory := informers.NewSharedInformerFactory(c, 0)
	factory.Core().V1().Pods().Informer().AddEventHandler(h)
	registry.Store("pods", factory)
}

// NothingRequested only calls an accessor, which asks for no informer.
func NothingRequested(c kubernetes.Interface) {
	informers.NewSharedInformerFactory(c, 0).Core().V1().Pods()
}
