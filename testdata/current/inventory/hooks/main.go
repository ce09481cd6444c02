// A branch on whether a struct has a hook goes as the program's own literals say.
package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var (
	ctx  = context.Background()
	c, _ = client.New(ctrl.GetConfigOrDie(), client.Options{})
)

type keeper struct{ always, sometimes, cleared, never func() }

func (k *keeper) fallBack() {
	if k.always == nil {
		_ = c.Delete(ctx, &corev1.Node{}) // needs: delete nodes possibly
	}
	if k.sometimes == nil {
		_ = c.Delete(ctx, &corev1.Node{}) // needs: delete nodes
	}
	if k.cleared == nil {
		_ = c.Delete(ctx, &corev1.Node{}) // needs: delete nodes
	}
}

func save(object client.Object) {
	_ = c.Update(ctx, object) // needs: update namespaces; update nodes possibly
}

func together(tasks ...func()) error {
	queue := make(chan func(), len(tasks))
	for _, task := range tasks {
		queue <- task
	}
	go func() {
		for task := range queue {
			task()
		}
	}()
	return nil
}

func (k *keeper) unused(list client.ObjectList) (found []client.Object) {
	_ = c.List(ctx, list) // needs: list namespaces; list nodes possibly
	_ = meta.EachListItem(list, func(item runtime.Object) error {
		found = append(found, item.(client.Object))
		return nil
	})
	return found
}

func (k *keeper) release(objects ...client.Object) {
	var tasks []func()
	for _, object := range objects {
		tasks = append(tasks, func() {
			_ = c.Delete(ctx, object) // needs: delete namespaces; delete nodes possibly
		})
	}
	_ = together(tasks...)
}

func (k *keeper) protect(blank func() client.Object, names ...string) {
	var tasks []func()
	for range names {
		tasks = append(tasks, func() {
			save(blank())
		})
	}
	_ = together(tasks...)
}

func (k *keeper) keep(owner client.Object) {
	save(owner)
	objects := k.unused(&corev1.NamespaceList{})
	k.protect(func() client.Object { return &corev1.Namespace{} }, "a")
	if k.never != nil {
		objects = append(objects, k.unused(&corev1.NodeList{})...)
		k.protect(func() client.Object { return &corev1.Node{} }, "b")
	}
	k.release(objects...)
}

// crowd gives together more callers than a walk looks at.
func crowd() {
	_ = []error{
		together(), together(), together(), together(), together(), together(), together(), together(), together(),
		together(), together(), together(), together(), together(), together(), together(), together(), together(),
	}
}

func main() {
	crowd()
	hook := func() {}
	first, second := &keeper{always: hook, sometimes: hook, cleared: hook}, &keeper{always: hook, cleared: hook}
	second.cleared = nil
	for _, k := range []*keeper{first, second} {
		k.fallBack()
	}
	first.keep(&corev1.Namespace{})
}
