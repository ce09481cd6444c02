// Two controllers lend their queues to one worker, and one struct holds it all.
package main

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/workqueue"
)

type queue = workqueue.TypedInterface[string]

func drain(items queue, handle func(string)) {
	defer func() { items.ShutDown() }()
	for key, isClosed := items.Get(); !isClosed; key, isClosed = items.Get() {
		handle(key)
		items.Done(key)
	}
}

type pods struct {
	api   kubernetes.Interface
	items queue
}

func (c *pods) run() { drain(c.items, c.handle) }

func (c *pods) handle(name string) {
	_ = c.api.CoreV1().Pods("shop").Delete(context.Background(), name, metav1.DeleteOptions{})
}

type services struct {
	api   kubernetes.Interface
	items queue
}

func (c *services) run() { drain(c.items, c.handle) }

func (c *services) handle(name string) {
	_ = c.api.CoreV1().Services("shop").Delete(context.Background(), name, metav1.DeleteOptions{})
}

type manager struct {
	podQueue, serviceQueue queue
	pods                   *pods
	services               *services
}

func main() {
	config, _ := rest.InClusterConfig()
	api := kubernetes.NewForConfigOrDie(config)
	all := &manager{podQueue: workqueue.NewTyped[string](), serviceQueue: workqueue.NewTyped[string]()}
	all.pods, all.services = &pods{api, all.podQueue}, &services{api, all.serviceQueue}
	go all.pods.run()
	all.services.run()
}
