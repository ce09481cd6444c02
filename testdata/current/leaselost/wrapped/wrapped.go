// Package wrapped gives hooks to a wrapper round an elector.
package wrapped

import (
	"context"
	"log"
	"os"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/leaderelection/resourcelock"

	"fixtures.example/current/leaselost/wrapped/term"
)

func sweep(ctx context.Context) {
	wait.UntilWithContext(ctx, func(context.Context) { log.Print("sweeping") }, time.Second)
}

func NoEnd(life context.Context, lock resourcelock.Interface, servers *sync.WaitGroup) {
	t := &term.Term{Begin: func(context.Context) { sweep(life) }}
	t.Stand(life, lock) // want `keeps working after it loses the lease.*blocks at`
	servers.Wait()
}

func EndOnlyLogs(life context.Context, lock resourcelock.Interface) {
	t := &term.Term{Begin: func(context.Context) { sweep(life) }, End: func() { log.Print("term over") }}
	t.Stand(life, lock) // want `keeps working after it loses the lease.*blocks at`
	<-life.Done()
}

func EndExits(life context.Context, lock resourcelock.Interface, servers *sync.WaitGroup) {
	t := &term.Term{Begin: func(context.Context) { sweep(life) }, End: func() { os.Exit(1) }}
	t.Stand(life, lock)
	servers.Wait()
}

func StopsWithTheTerm(life context.Context, lock resourcelock.Interface, servers *sync.WaitGroup) {
	t := &term.Term{Begin: sweep}
	t.Stand(life, lock)
	servers.Wait()
}

func AsksWhoLeads(life context.Context, lock resourcelock.Interface, servers *sync.WaitGroup) {
	t := &term.Term{}
	t.Begin = func(context.Context) {
		wait.UntilWithContext(life, func(context.Context) {
			if t.IsLeading() {
				log.Print("sweeping")
			}
		}, time.Second)
	}
	t.Stand(life, lock)
	servers.Wait()
}

func EndIsUnknown(life context.Context, lock resourcelock.Interface, servers *sync.WaitGroup, end func()) {
	t := &term.Term{Begin: func(context.Context) { sweep(life) }, End: end}
	t.Stand(life, lock)
	servers.Wait()
}
