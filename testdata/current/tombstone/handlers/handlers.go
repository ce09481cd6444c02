package handlers

import (
	"log"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"

	"fixtures.example/current/tombstone/keys"
)

var queue chan string

type F = cache.ResourceEventHandlerFuncs

var wrong = []cache.ResourceEventHandler{
	F{DeleteFunc: func(obj any) { queue <- obj.(*corev1.Pod).Name }}, // want "handler panics"
	F{DeleteFunc: func(obj any) { queue <- keys.Pod(obj).Name }},     // want "panics at keys/keys.go"
	F{DeleteFunc: func(obj any) {
		pod, _ := obj.(*corev1.Pod) // want "handler panics"
		queue <- pod.Name
	}},
	F{DeleteFunc: func(obj any) {
		pod, ok := obj.(*corev1.Pod) // want "drops the delete"
		if !ok {
			log.Printf("no pod: %v", obj)
			return
		}
		queue <- pod.Name
	}},
	F{DeleteFunc: func(obj any) {
		switch o := obj.(type) {
		case *corev1.Pod: // want "drops the delete"
			queue <- o.Name
		case *cache.DeletedFinalStateUnknown:
			queue <- o.Key
		}
	}},
	F{DeleteFunc: func(obj any) {
		if key, err := cache.MetaNamespaceKeyFunc(obj); err == nil { // want "drops the delete"
			queue <- key
		}
	}},
	F{DeleteFunc: func(obj any) {
		queue <- obj.(metav1.Object).GetName() // want "handler panics"
		_ = keys.Unwrapped(obj)
	}},
	cache.FilteringResourceEventHandler{
		FilterFunc: func(obj any) bool { return obj.(*corev1.Pod).Name != "" }, // want "handler panics"
	},
	F{DeleteFunc: (&watcher{}).forget},
	F{DeleteFunc: sender()},
}

var right = []cache.ResourceEventHandler{
	F{AddFunc: func(obj any) { queue <- obj.(*corev1.Pod).Name }, DeleteFunc: func(any) {}},
	F{DeleteFunc: func(obj any) { queue <- keys.Pod(keys.Unwrapped(obj)).Name }},
	F{DeleteFunc: func(obj any) {
		pod, ok := obj.(*corev1.Pod)
		if !ok {
			pod = obj.(cache.DeletedFinalStateUnknown).Obj.(*corev1.Pod)
		}
		queue <- pod.Name
	}},
	F{DeleteFunc: func(obj any) {
		if key, err := cache.DeletionHandlingMetaNamespaceKeyFunc(obj); err == nil {
			queue <- key
		}
	}},
	F{DeleteFunc: func(obj any) {
		if _, isNode := obj.(*corev1.Node); isNode {
			return
		}
		queue <- "all"
	}},
	F{DeleteFunc: func(obj any) {
		if pod, ok := obj.(*corev1.Pod); ok {
			log.Print(pod.Name)
		}
	}},
	F{DeleteFunc: func(obj any) {
		if pod, ok := obj.(*corev1.Pod); ok {
			log.Print("gone: " + pod.String())
		}
	}},
}

type watcher struct{}

func (*watcher) forget(obj any) { queue <- obj.(*corev1.Secret).Name } // want "handler panics"

func (*watcher) OnAdd(any, bool)   {}
func (*watcher) OnUpdate(_, _ any) {}
func (*watcher) OnDelete(obj any)  { queue <- obj.(*corev1.Node).Name } // want "handler panics"

// Delete is a store's method, and no handler.
func (*watcher) Delete(obj any) { queue <- obj.(*corev1.Node).Name }

func sender() func(any) {
	return func(obj any) { queue <- obj.(*corev1.Service).Name } // want "handler panics"
}

func throughHelper(informer cache.SharedInformer) {
	keys.OnDelete(informer, func(obj any) { queue <- obj.(*corev1.Pod).Name }) // want "handler panics"
	keys.OnDelete(informer, func(obj any) { queue <- keys.Unwrapped(obj).(*corev1.Pod).Name })
}

func typed[T metav1.Object]() F {
	return F{DeleteFunc: func(obj any) { queue <- obj.(T).GetName() }} // want "handler panics"
}
