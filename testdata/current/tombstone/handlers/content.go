package handlers

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/cache"
)

// A tombstone has its object, so the test for nil keeps none from being unwrapped.
func UnwrapsWhatIsThere(informer cache.SharedInformer, forget func(string)) {
	_, _ = informer.AddEventHandler(cache.ResourceEventHandlerFuncs{DeleteFunc: func(item any) {
		if missed, ok := item.(cache.DeletedFinalStateUnknown); ok && missed.Obj != nil {
			item = missed.Obj
		}
		forget(item.(*corev1.Pod).Name)
	}})
}
