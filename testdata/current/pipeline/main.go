// One controller does its work in a function that unread code holds. The other has an informer of its own making.
package main

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/dynamic/dynamicinformer"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

type sweeper struct {
	queue workqueue.TypedInterface[string]
	steps *prometheus.Timer
}

func newSweeper(ctx context.Context, clientset kubernetes.Interface, factory dynamicinformer.DynamicSharedInformerFactory) *sweeper {
	s := &sweeper{queue: workqueue.NewTyped[string]()}
	s.steps = prometheus.NewTimer(prometheus.ObserverFunc(func(float64) {
		_ = clientset.CoreV1().Services("shop").Delete(ctx, "old", metav1.DeleteOptions{})
	}))
	pods := factory.ForResource(corev1.SchemeGroupVersion.WithResource("pods")).Informer()
	_, _ = pods.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(any) { s.queue.Add("all") }})
	return s
}

func (s *sweeper) work() {
	key, _ := s.queue.Get()
	defer s.queue.Done(key)
	s.steps.ObserveDuration()
}

type fileInformer struct{ cache.SharedInformer }

func (fileInformer) AddEventHandler(handler cache.ResourceEventHandler) (cache.ResourceEventHandlerRegistration, error) {
	handler.OnAdd("file", true)
	return nil, nil
}

func publishFiles(ctx context.Context, clientset kubernetes.Interface, files cache.SharedInformer) {
	_, _ = files.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(any) {
		_, _ = clientset.CoreV1().ConfigMaps("shop").Create(ctx, &corev1.ConfigMap{}, metav1.CreateOptions{})
	}})
}

func main() {
	config, _ := rest.InClusterConfig()
	ctx, clientset := context.Background(), kubernetes.NewForConfigOrDie(config)
	factory := dynamicinformer.NewDynamicSharedInformerFactory(dynamic.NewForConfigOrDie(config), 0)
	s := newSweeper(ctx, clientset, factory)
	factory.Start(ctx.Done())
	publishFiles(ctx, clientset, fileInformer{})
	s.work()
}
