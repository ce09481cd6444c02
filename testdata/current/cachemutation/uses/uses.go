package uses

import (
	"context"
	"sort"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/kubernetes"
	listers "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures.example/current/cachemutation/pods"
)

func direct(l listers.PodLister) error {
	pod, err := l.Pods("a").Get("b")
	if err != nil {
		return err
	}
	pod.Spec.NodeName = "n" // want "object from the informer's cache"
	pod.Labels["a"] = "b"
	return nil
}

func wrong(l listers.PodLister, store cache.Indexer) {
	pods.Find(l).SetAnnotations(nil)          // want "cache .pods/pods.go"
	pods.SetDefaults(pods.Find(l))            // want "in place at pods/pods.go"
	pods.Pin(pods.Find(l).Spec)               // want "in place at pods/pods.go"
	delete(pods.Find(l).GetLabels(), "stale") // want "changed in place"
	for _, container := range pods.Find(l).Spec.Containers {
		container.SecurityContext.Privileged = nil // want "changed in place"
	}
	all, _ := l.List(labels.Everything())
	for _, pod := range all {
		pod.Status.Message = "seen" // want "changed in place"
	}
	if obj, exists, _ := store.GetByKey("a/b"); exists {
		obj.(*corev1.Pod).Finalizers = nil // want "changed in place"
	}
}

func right(ctx context.Context, l listers.PodLister, store cache.Store, clientset kubernetes.Interface) {
	pod := pods.Find(l)
	pod = pod.DeepCopy()
	pods.SetDefaults(pod)
	pods.SetDefaults(pods.FindCopy(l))
	pods.Name(pods.Find(l).Spec)
	for _, container := range pods.Find(l).Spec.Containers {
		container.Image = "mine"
	}
	shallow := *pods.Find(l)
	shallow.Labels = map[string]string{}
	shallow.Labels["a"] = "b"
	all, _ := l.List(labels.Everything())
	sort.Slice(all, func(i, j int) bool { return all[i].Name < all[j].Name })
	all[0] = nil
	live, _ := clientset.CoreV1().Pods("a").Get(ctx, "b", metav1.GetOptions{})
	live.Spec.NodeName = "n"
	if obj, exists, _ := store.GetByKey("count"); exists {
		obj.(*counter).n++
	}
}

type counter struct{ n int }

func copiedOnFirstChange(l listers.PodLister, keys []string) {
	pod, copied := pods.Find(l), false
	for _, key := range keys {
		if !copied {
			pod, copied = pod.DeepCopy(), true
		}
		pod.Labels[key] = "set"
	}
}

var handlers = cache.ResourceEventHandlerFuncs{
	AddFunc:    func(obj any) { obj.(*corev1.Pod).DeepCopy().Labels["a"] = "b" },
	UpdateFunc: func(_, obj any) { obj.(*corev1.Pod).ResourceVersion = "" }, // want "changed in place"
}

func throughControllerRuntime(ctx context.Context, c client.Client) {
	var shared, copied corev1.PodList
	_ = c.List(ctx, &shared, client.UnsafeDisableDeepCopy)
	_ = c.List(ctx, &copied)
	copied.Items[0].Labels["a"] = "b"
	shared.Items[0].Name = "mine"
	shared.Items[0].Labels["a"] = "b" // want "changed in place"
}
