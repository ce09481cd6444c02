// Package late holds informers that are requested after their factory has started.
package late

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/kubernetes"
)

func Direct(ctx context.Context, c kubernetes.Interface) {
	factory := informers.NewSharedInformerFactory(c, 0)
	factory.Start(ctx.Done())
	factory.Core().V1().Pods().Lister().List(labels.Everything()) // want "Pod.* after .*Start"
}

func countNodes(nodes v1.NodeInformer) int {
	all, _ := nodes.Lister().List(labels.Everything())
	return len(all)
}

// AccessorOnly has its accessor early, but the request is made by the callee.
func AccessorOnly(ctx context.Context, c kubernetes.Interface) int {
	factory := informers.NewSharedInformerFactory(c, 0)
	nodes := factory.Core().V1().Nodes()
	factory.Core().V1().Pods().Informer()
	factory.Start(ctx.Done())
	return countNodes(nodes) // want "Node.* after .*Start"
}

func InLoopBody(ctx context.Context, c kubernetes.Interface) {
	factory := informers.NewSharedInformerFactory(c, 0)
	nodes := factory.Core().V1().Nodes()
	factory.Start(ctx.Done())
	wait.Until(func() {
		countNodes(nodes) // want "Node.* after .*Start"
	}, time.Minute, ctx.Done())
}

func RequestedEarlier(ctx context.Context, c kubernetes.Interface) int {
	factory := informers.NewSharedInformerFactory(c, 0)
	factory.Core().V1().Nodes().Informer()
	factory.Start(ctx.Done())
	return countNodes(factory.Core().V1().Nodes())
}

func StartedAgain(ctx context.Context, c kubernetes.Interface) {
	factory := informers.NewSharedInformerFactory(c, 0)
	factory.Core().V1().Pods().Informer()
	factory.Start(ctx.Done())
	factory.Core().V1().Nodes().Informer()
	factory.Start(ctx.Done())
}

func StartedEachRound(ctx context.Context, c kubernetes.Interface, rounds <-chan struct{}) {
	factory := informers.NewSharedInformerFactory(c, 0)
	for range rounds {
		factory.Start(ctx.Done())
		countNodes(factory.Core().V1().Nodes())
	}
}

func StartDeferred(ctx context.Context, c kubernetes.Interface) {
	factory := informers.NewSharedInformerFactory(c, 0)
	defer factory.Start(ctx.Done())
	factory.Core().V1().Nodes().Informer()
}

// StartedWhenElected defines its Start before the request, and runs it at an unknown time.
func StartedWhenElected(c kubernetes.Interface, whenElected func(func(context.Context))) {
	factory := informers.NewSharedInformerFactory(c, 0)
	whenElected(func(ctx context.Context) { factory.Start(ctx.Done()) })
	factory.Core().V1().Nodes().Informer()
}

func RunDirectly(ctx context.Context, c kubernetes.Interface) {
	factory := informers.NewSharedInformerFactory(c, 0)
	factory.Start(ctx.Done())
	go factory.Core().V1().Nodes().Informer().Run(ctx.Done())
}

func Returned(ctx context.Context, c kubernetes.Interface) informers.SharedInformerFactory {
	factory := informers.NewSharedInformerFactory(c, 0)
	factory.Start(ctx.Done())
	factory.Core().V1().Nodes().Informer()
	return factory
}

func LentAfterStart(ctx context.Context, c kubernetes.Interface) {
	factory := informers.NewSharedInformerFactory(c, 0)
	factory.Start(ctx.Done())
	countNodes(factory.Core().V1().Nodes()) // want "Node.* after .*Start"
	plugins["audit"](factory)
}

// LentBeforeStart lets unknown code request the informer in time.
func LentBeforeStart(ctx context.Context, c kubernetes.Interface) {
	factory := informers.NewSharedInformerFactory(c, 0)
	plugins["audit"](factory)
	factory.Start(ctx.Done())
	countNodes(factory.Core().V1().Nodes())
}

var plugins = map[string]func(informers.SharedInformerFactory){}

func Register(name string, plugin func(informers.SharedInformerFactory)) { plugins[name] = plugin }
