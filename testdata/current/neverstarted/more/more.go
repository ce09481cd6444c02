// Package more has managers, controllers, reflectors and informer sources.
package more

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/record"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/cluster"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

func LendsItsClient(ctx context.Context, cfg *rest.Config) error {
	mgr, _ := ctrl.NewManager(cfg, ctrl.Options{}) // want "manager is used at .* never started"
	mgr.GetEventRecorder("demo")
	return mgr.GetClient().List(ctx, &corev1.PodList{})
}

func Started(ctx context.Context, cfg *rest.Config) error {
	mgr, _ := ctrl.NewManager(cfg, ctrl.Options{})
	go func() { _ = mgr.Start(ctx) }()
	return mgr.GetClient().List(ctx, &corev1.PodList{})
}

func ReadsPastTheCache(ctx context.Context, cfg *rest.Config) error {
	mgr, _ := ctrl.NewManager(cfg, ctrl.Options{Client: client.Options{Cache: &client.CacheOptions{DisableFor: []client.Object{&corev1.Pod{}}}}})
	return mgr.GetClient().List(ctx, &corev1.PodList{})
}

func WritesThroughAWrapper(ctx context.Context, cfg *rest.Config) error {
	c, _ := cluster.New(cfg)
	return client.WithFieldOwner(c.GetClient(), "demo").Create(ctx, &corev1.Pod{})
}

func Unmanaged(mgr ctrl.Manager, pods source.Source) {
	idle, _ := controller.NewUnmanaged("idle", controller.Options{}) // want "controller is never started"
	_ = idle.Watch(pods)
	added, _ := controller.NewUnmanaged("added", controller.Options{})
	_ = mgr.Add(added)
}

func Reflectors(pods toolscache.ListerWatcher, store toolscache.Store) {
	toolscache.NewReflector(pods, &corev1.Pod{}, store, 0) // want "reflector is never run"
	go toolscache.NewReflector(pods, &corev1.Pod{}, store, 0).Run(nil)
}

func InformerSources(c controller.Controller, cs kubernetes.Interface) {
	idle, started := informers.NewSharedInformerFactory(cs, 0), informers.NewSharedInformerFactory(cs, 0) // want "never started"
	_ = c.Watch(&source.Informer{Informer: idle.Core().V1().Pods().Informer()})
	_ = c.Watch(&source.Informer{Informer: started.Core().V1().Pods().Informer()})
	started.Start(nil)
}

type events struct{ broadcaster record.EventBroadcaster }

func (e *events) get() record.EventBroadcaster {
	if e.broadcaster == nil {
		e.broadcaster = record.NewBroadcaster()
	}
	return e.broadcaster
}

func MadeOnFirstUse(sink record.EventSink) record.EventRecorder {
	e := &events{}
	e.get().StartRecordingToSink(sink)
	return e.get().NewRecorder(nil, corev1.EventSource{})
}
