package indirect

import (
	"context"
	"maps"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/dynamic/dynamiclister"
	listers "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures.example/current/cachemutation/pods"
)

type task struct{ pod *corev1.Pod }

func (t task) place() { t.pod.Spec.NodeName = "a" }

func stamp(o metav1.Object) { o.GetAnnotations()["seen"] = "yes" }

func label(all map[string]string) { all["seen"] = "yes" }

func inspect(pod *corev1.Pod, repair bool) {
	if repair {
		pod.Spec.Hostname = pod.Name
	}
}

func wrong(l listers.PodLister, untyped dynamiclister.Lister) {
	task{pods.Find(l)}.place()  // want "changed in place"
	stamp(pods.Find(l))         // want "changed in place"
	label(pods.Find(l).Labels)  // want "changed in place"
	inspect(pods.Find(l), true) // want "changed in place"
	if u, err := untyped.Get("a"); err == nil {
		u.SetNamespace("b") // want "changed in place"
	}
}

func right(l listers.PodLister) {
	task{pods.FindCopy(l)}.place()
	stamp(pods.FindCopy(l))
	label(pods.FindCopy(l).Labels)
	label(maps.Clone(pods.Find(l).Labels))
	pods.Pin(pods.FindCopy(l).Spec)
	inspect(pods.Find(l), false)
	spec := pods.Find(l).Spec
	spec.NodeSelector = map[string]string{"os": "linux"}
	pods.Pin(spec)
}

func picked(l listers.PodLister) {
	all, _ := l.List(labels.Everything())
	var pending []*corev1.Pod
	for _, pod := range all {
		if pod.Spec.NodeName == "" {
			pending = append(pending, pod)
		}
	}
	pending[0].Spec.NodeName = "a" // want "changed in place"
}

func copiedInPlace(l listers.PodLister) {
	all, _ := l.List(labels.Everything())
	for i, pod := range all {
		all[i] = pod.DeepCopy()
	}
	all[0].Spec.NodeName = "a"
}

// A ledger has two stores of its own. One holds the lister's objects.
type ledger struct{ drafts, mirror cache.Store }

func (l *ledger) record(lister listers.PodLister) {
	_, _ = l.drafts.Add(pods.FindCopy(lister)), l.mirror.Add(pods.Find(lister))
}

func (l *ledger) edit(key string) {
	draft, _, _ := l.drafts.GetByKey(key)
	draft.(*corev1.Pod).Spec.NodeName = "a"
	mirrored, _, _ := l.mirror.GetByKey(key)
	mirrored.(*corev1.Pod).Spec.NodeName = "a" // want "changed in place"
}

func first(store cache.Store) *corev1.Pod { return store.List()[0].(*corev1.Pod) }

// There is no fix, since the store may be the program's own.
func fromAnyStore(store cache.Store) {
	pod := first(store)
	pod.Spec.NodeName = "a" // want "changed in place"
}

func handlers() []any {
	return []any{
		cache.TypedResourceEventHandlerFuncs[*corev1.Pod]{
			AddFunc:    func(pod *corev1.Pod) { pod.Finalizers = nil }, // want "changed in place"
			UpdateFunc: func(_, pod *corev1.Pod) { pod.DeepCopy().Finalizers = nil },
		},
		handler.EnqueueRequestsFromMapFunc(func(_ context.Context, o client.Object) []reconcile.Request {
			o.SetNamespace("") // want "changed in place"
			return nil
		}),
		predicate.Funcs{
			UpdateFunc: func(e event.UpdateEvent) bool {
				e.ObjectNew.SetManagedFields(nil) // want "changed in place"
				return true
			},
			CreateFunc: func(e event.CreateEvent) bool {
				e.Object.DeepCopyObject().(client.Object).SetManagedFields(nil)
				return true
			},
		},
	}
}

func oneClosureTwice(l listers.PodLister) {
	evict := func(pod *corev1.Pod) { pod.Spec.NodeName = "" }
	evict(pods.Find(l)) // want "changed in place"
	evict(pods.Find(l)) // want "changed in place"
}
