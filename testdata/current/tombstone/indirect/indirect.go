package indirect

import (
	"log"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/cache"
)

var queue chan string

type (
	funcs = cache.ResourceEventHandlerFuncs
	typed = cache.TypedResourceEventHandlerFuncs[*corev1.Node]
	gone  = cache.DeletedFinalStateUnknown
)

func wrong() []any {
	return []any{
		funcs{DeleteFunc: func(obj any) {
			go func() { queue <- obj.(*corev1.Node).Name }() // want "handler panics"
		}},
		funcs{DeleteFunc: func(obj any) {
			if _, missed := obj.(gone); missed {
				log.Print("missed")
			}
			queue <- obj.(*corev1.Node).Name // want "handler panics"
		}},
		funcs{DeleteFunc: func(obj any) {
			if last, missed := obj.(gone); missed {
				obj = last
			}
			if node, ok := obj.(*corev1.Node); ok { // want "drops the delete"
				queue <- node.Name
			}
		}},
		typed{DeleteFunc: func(d cache.DeletedObject[*corev1.Node]) {
			queue <- d.OptionalObj.Name // want "when OptionalObj is nil"
		}},
	}
}

// An opener takes the object out for the handler inside it.
type opener struct{ cache.ResourceEventHandler }

func (o opener) OnDelete(obj any) {
	if last, missed := obj.(gone); missed {
		obj = last.Obj
	}
	o.ResourceEventHandler.OnDelete(obj)
}

func trusting() funcs { return funcs{DeleteFunc: func(obj any) { queue <- obj.(*corev1.Node).Name }} }

func right() []any {
	return []any{
		opener{trusting()},
		funcs{DeleteFunc: func(obj any) {
			if _, missed := obj.(gone); missed {
				return
			}
			queue <- obj.(*corev1.Node).Name
		}},
		cache.FilteringResourceEventHandler{
			FilterFunc: func(obj any) bool {
				_, missed := obj.(gone)
				return !missed
			},
			Handler: funcs{DeleteFunc: func(obj any) { queue <- obj.(*corev1.Node).Name }},
		},
		typed{DeleteFunc: func(d cache.DeletedObject[*corev1.Node]) {
			if d.OptionalObj != nil {
				queue <- d.OptionalObj.Name
			}
		}},
	}
}

func oneForAll() funcs {
	enqueue := func(obj any) { queue <- obj.(*corev1.Node).Name } // want "handler panics"
	return funcs{AddFunc: enqueue, UpdateFunc: func(_, obj any) { enqueue(obj) }, DeleteFunc: enqueue}
}
