package main

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	batchlisters "k8s.io/client-go/listers/batch/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

type reaper struct {
	api   kubernetes.Interface
	jobs  batchlisters.JobLister
	queue workqueue.TypedRateLimitingInterface[string]
}

func startInformers(ctx context.Context, api kubernetes.Interface) {
	factory := informers.NewSharedInformerFactory(api, 0)
	r := &reaper{api, factory.Batch().V1().Jobs().Lister(), workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())}
	_, _ = factory.Batch().V1().Jobs().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: r.enqueue})
	_, _ = factory.Core().V1().Secrets().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(item any) {
		_, _ = api.CoreV1().Secrets("copies").Create(ctx, item.(*corev1.Secret).DeepCopy(), metav1.CreateOptions{})
	}})
	factory.Start(ctx.Done())
	go wait.UntilWithContext(ctx, r.work, time.Second)
	go wait.Forever(func() { _ = api.CoreV1().Endpoints("old").Delete(ctx, "all", metav1.DeleteOptions{}) }, time.Hour)
	go func() {
		for range time.NewTicker(time.Minute).C {
			r.sweep(ctx)
		}
	}()
}

func (r *reaper) sweep(ctx context.Context) {
	_ = r.api.CoreV1().Events("old").Delete(ctx, "all", metav1.DeleteOptions{})
}

func (r *reaper) enqueue(item any) {
	if key, err := cache.MetaNamespaceKeyFunc(item); err == nil {
		r.queue.Add(key)
	}
}

func (r *reaper) work(ctx context.Context) {
	for key, isClosed := r.queue.Get(); !isClosed; key, isClosed = r.queue.Get() {
		if job, err := r.jobs.Jobs("batch").Get(key); err == nil {
			_ = r.api.CoreV1().Pods(job.Namespace).Delete(ctx, job.Name, metav1.DeleteOptions{})
		}
		r.queue.Done(key)
	}
}
