package keys

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/cache"
)

func Pod(obj any) *corev1.Pod { return obj.(*corev1.Pod) }

func Unwrapped(obj any) any {
	if gone, ok := obj.(cache.DeletedFinalStateUnknown); ok {
		return gone.Obj
	}
	return obj
}

func OnDelete(informer cache.SharedInformer, handle func(any)) {
	_, _ = informer.AddEventHandler(cache.ResourceEventHandlerFuncs{DeleteFunc: handle})
}
