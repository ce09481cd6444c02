// Package callbacks varies the two callbacks of an elector that runs in a goroutine.
package callbacks

import (
	"context"
	"errors"
	"log"
	"os"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
)

func settings(lock resourcelock.Interface) leaderelection.LeaderElectionConfig {
	return leaderelection.LeaderElectionConfig{Lock: lock, LeaseDuration: time.Minute, RenewDeadline: 30 * time.Second, RetryPeriod: time.Second}
}

func reconcile() {}

func work(stop <-chan struct{}) { wait.Until(reconcile, time.Second, stop) }

func OnlyLogs(ctx context.Context, lock resourcelock.Interface, stop <-chan struct{}) {
	c := settings(lock)
	c.Callbacks = leaderelection.LeaderCallbacks{
		OnStartedLeading: func(context.Context) { work(stop) },
		OnStoppedLeading: func() { klog.InfoS("lease lost", "cause", ctx.Err()) }, // want `keeps working after it loses the lease.*runs in a goroutine`
	}
	go leaderelection.RunOrDie(ctx, c)
}

func OuterContext(ctx context.Context, lock resourcelock.Interface) {
	c := settings(lock)
	c.Callbacks.OnStartedLeading = func(context.Context) { work(ctx.Done()) }
	c.Callbacks.OnStoppedLeading = func() {} // want `keeps working`
	go leaderelection.RunOrDie(ctx, c)
}

func serve(ctx context.Context, stop <-chan struct{}) {
	ctrl.LoggerFrom(ctx).Info("leading")
	work(stop)
}

func ContextOnlyForLogging(ctx context.Context, lock resourcelock.Interface, stop <-chan struct{}) {
	c := settings(lock)
	c.Callbacks.OnStartedLeading = func(ctx context.Context) { serve(ctx, stop) }
	c.Callbacks.OnStoppedLeading = func() { ctrl.Log.WithName("election").Info("lease lost") } // want `keeps working`
	go leaderelection.RunOrDie(ctx, c)
}

type controller struct{ stop chan struct{} }

func (c *controller) lead(context.Context) { go work(c.stop) }
func (c *controller) note()                { log.Print("lease lost") } // want `keeps working`
func (c *controller) halt()                { close(c.stop) }

func Methods(ctx context.Context, lock resourcelock.Interface, ctl *controller) {
	c := settings(lock)
	c.Callbacks = leaderelection.LeaderCallbacks{OnStartedLeading: ctl.lead, OnStoppedLeading: ctl.note}
	go leaderelection.RunOrDie(ctx, c)
}

func Closes(ctx context.Context, lock resourcelock.Interface, ctl *controller) {
	c := settings(lock)
	c.Callbacks = leaderelection.LeaderCallbacks{OnStartedLeading: ctl.lead, OnStoppedLeading: func() { ctl.halt() }}
	go leaderelection.RunOrDie(ctx, c)
}

func Exits(ctx context.Context, lock resourcelock.Interface, ctl *controller) {
	c := settings(lock)
	c.Callbacks = leaderelection.LeaderCallbacks{OnStartedLeading: ctl.lead, OnStoppedLeading: func() { os.Exit(1) }}
	go leaderelection.RunOrDie(ctx, c)
}

func LogsFatally(ctx context.Context, lock resourcelock.Interface, ctl *controller) {
	c := settings(lock)
	c.Callbacks = leaderelection.LeaderCallbacks{OnStartedLeading: ctl.lead, OnStoppedLeading: func() { klog.Fatalf("lease lost") }}
	go leaderelection.RunOrDie(ctx, c)
}

func Panics(ctx context.Context, lock resourcelock.Interface, ctl *controller) {
	c := settings(lock)
	c.Callbacks = leaderelection.LeaderCallbacks{OnStartedLeading: ctl.lead, OnStoppedLeading: func() { panic("lease lost") }}
	go leaderelection.RunOrDie(ctx, c)
}

func Cancels(ctx context.Context, lock resourcelock.Interface) {
	c := settings(lock)
	ctx, cancel := context.WithCancel(ctx)
	c.Callbacks.OnStartedLeading = func(context.Context) { work(ctx.Done()) }
	c.Callbacks.OnStoppedLeading = func() { cancel() }
	go leaderelection.RunOrDie(ctx, c)
}

func Sends(ctx context.Context, lock resourcelock.Interface, ctl *controller, failed chan<- error) {
	c := settings(lock)
	c.Callbacks.OnStartedLeading = ctl.lead
	c.Callbacks.OnStoppedLeading = func() {
		select {
		case failed <- errors.New("lease lost"):
		default:
		}
	}
	go leaderelection.RunOrDie(ctx, c)
}

func RecordsTheLoss(ctx context.Context, lock resourcelock.Interface, ctl *controller, leading *atomic.Bool) {
	c := settings(lock)
	c.Callbacks = leaderelection.LeaderCallbacks{OnStartedLeading: ctl.lead, OnStoppedLeading: func() { leading.Store(false) }}
	go leaderelection.RunOrDie(ctx, c)
}

func Assigns(ctx context.Context, lock resourcelock.Interface, ctl *controller, leading *bool) {
	c := settings(lock)
	c.Callbacks = leaderelection.LeaderCallbacks{OnStartedLeading: ctl.lead, OnStoppedLeading: func() { *leading = false }}
	go leaderelection.RunOrDie(ctx, c)
}

func StopsWithTheLease(ctx context.Context, lock resourcelock.Interface) {
	c := settings(lock)
	c.Callbacks.OnStartedLeading = func(ctx context.Context) { work(ctx.Done()) }
	c.Callbacks.OnStoppedLeading = func() { log.Print("lease lost") }
	go leaderelection.RunOrDie(ctx, c)
}

func StopsInAGoroutine(ctx context.Context, lock resourcelock.Interface) {
	c := settings(lock)
	c.Callbacks.OnStartedLeading = func(ctx context.Context) {
		go func() { wait.UntilWithContext(ctx, func(context.Context) { reconcile() }, time.Second) }()
	}
	c.Callbacks.OnStoppedLeading = func() { log.Print("lease lost") }
	go leaderelection.RunOrDie(ctx, c)
}

func UnknownWork(ctx context.Context, lock resourcelock.Interface, run func(context.Context)) {
	c := settings(lock)
	c.Callbacks = leaderelection.LeaderCallbacks{OnStartedLeading: run, OnStoppedLeading: func() { log.Print("lease lost") }}
	go leaderelection.RunOrDie(ctx, c)
}

// The work is done elsewhere, by code that asks the elector.
func NoWork(ctx context.Context, lock resourcelock.Interface) {
	c := settings(lock)
	c.Callbacks.OnStartedLeading = func(context.Context) { log.Print("leading") }
	c.Callbacks.OnStoppedLeading = func() { log.Print("lease lost") }
	go leaderelection.RunOrDie(ctx, c)
}

func OpensAGate(ctx context.Context, lock resourcelock.Interface) {
	c, elected := settings(lock), make(chan struct{})
	c.Callbacks.OnStartedLeading = func(context.Context) { close(elected) }
	c.Callbacks.OnStoppedLeading = func() { log.Print("lease lost") } // want `keeps working`
	go leaderelection.RunOrDie(ctx, c)
	<-elected
	work(ctx.Done())
}

func RunsOnce(ctx context.Context, lock resourcelock.Interface, migrate func()) {
	c, done := settings(lock), make(chan struct{})
	c.Callbacks.OnStartedLeading = func(context.Context) {
		migrate()
		close(done)
	}
	c.Callbacks.OnStoppedLeading = func() { log.Print("lock released") }
	go leaderelection.RunOrDie(ctx, c)
	<-done
}

func elect(ctx context.Context, lock resourcelock.Interface, run func()) {
	c := settings(lock)
	c.Callbacks.OnStartedLeading = func(context.Context) { run() }
	c.Callbacks.OnStoppedLeading = func() { log.Print("lease lost") } // want `keeps working`
	go leaderelection.RunOrDie(ctx, c)
}

func WorkFromTheCaller(ctx context.Context, lock resourcelock.Interface) {
	elect(ctx, lock, func() { work(ctx.Done()) })
}

func PassesTheLossOn(ctx context.Context, lock resourcelock.Interface) {
	c, stop := settings(lock), make(chan struct{})
	c.Callbacks.OnStartedLeading = func(ctx context.Context) {
		go work(stop)
		<-ctx.Done()
		close(stop)
	}
	c.Callbacks.OnStoppedLeading = func() { log.Print("lease lost") }
	go leaderelection.RunOrDie(ctx, c)
}

func PassesTheLossOnLater(ctx context.Context, lock resourcelock.Interface) {
	c, stop := settings(lock), make(chan struct{})
	c.Callbacks.OnStartedLeading = func(ctx context.Context) {
		context.AfterFunc(ctx, func() { close(stop) })
		work(stop)
	}
	c.Callbacks.OnStoppedLeading = func() { log.Print("lease lost") }
	go leaderelection.RunOrDie(ctx, c)
}

func StopsInTheBackground(ctx context.Context, lock resourcelock.Interface, ctl *controller) {
	c := settings(lock)
	c.Callbacks = leaderelection.LeaderCallbacks{OnStartedLeading: ctl.lead, OnStoppedLeading: func() { go ctl.halt() }}
	go leaderelection.RunOrDie(ctx, c)
}

func Watched(ctx context.Context, lock resourcelock.Interface, ctl *controller) {
	c := settings(lock)
	c.WatchDog = leaderelection.NewLeaderHealthzAdaptor(time.Second)
	c.Callbacks = leaderelection.LeaderCallbacks{OnStartedLeading: ctl.lead, OnStoppedLeading: func() {}}
	go leaderelection.RunOrDie(ctx, c)
}

func ExitsOnANewLeader(ctx context.Context, lock resourcelock.Interface, ctl *controller) {
	c := settings(lock)
	c.Callbacks = leaderelection.LeaderCallbacks{OnStartedLeading: ctl.lead, OnStoppedLeading: func() {}}
	c.Callbacks.OnNewLeader = func(id string) {
		if id != lock.Identity() {
			os.Exit(1)
		}
	}
	go leaderelection.RunOrDie(ctx, c)
}

type key struct{}

func StopsWithADerivedContext(ctx context.Context, lock resourcelock.Interface, stop <-chan struct{}) {
	c := settings(lock)
	c.Callbacks.OnStartedLeading = func(ctx context.Context) {
		go wait.Until(klog.Flush, time.Second, stop)
		work(context.WithValue(ctx, key{}, "leader").Done())
	}
	c.Callbacks.OnStoppedLeading = func() { log.Print("lease lost") }
	go leaderelection.RunOrDie(ctx, c)
}

func PollsForever(ctx context.Context, lock resourcelock.Interface) {
	c := settings(lock)
	c.Callbacks.OnStartedLeading = func(context.Context) {
		for {
			reconcile()
			time.Sleep(time.Second)
		}
	}
	c.Callbacks.OnStoppedLeading = func() { log.Print("lease lost") } // want `keeps working`
	go leaderelection.RunOrDie(ctx, c)
}

func PollsWhileLeading(ctx context.Context, lock resourcelock.Interface) {
	c := settings(lock)
	c.Callbacks.OnStartedLeading = func(ctx context.Context) {
		for ctx.Err() == nil {
			reconcile()
			time.Sleep(time.Second)
		}
	}
	c.Callbacks.OnStoppedLeading = func() { log.Print("lease lost") }
	go leaderelection.RunOrDie(ctx, c)
}

func RunsOnceAndExits(ctx context.Context, lock resourcelock.Interface) {
	c := settings(lock)
	c.Callbacks.OnStartedLeading = func(context.Context) {
		reconcile()
		os.Exit(0)
	}
	c.Callbacks.OnStoppedLeading = func() { log.Print("lease lost") }
	go leaderelection.RunOrDie(ctx, c)
}

func StopsWithALoggersContext(ctx context.Context, lock resourcelock.Interface) {
	c := settings(lock)
	c.Callbacks.OnStartedLeading = func(ctx context.Context) { work(klog.NewContext(ctx, klog.Background()).Done()) }
	c.Callbacks.OnStoppedLeading = func() { log.Print("lease lost") }
	go leaderelection.RunOrDie(ctx, c)
}

func AsksForTheCause(ctx context.Context, lock resourcelock.Interface, tick <-chan time.Time) {
	c := settings(lock)
	c.Callbacks.OnStartedLeading = func(ctx context.Context) {
		for context.Cause(ctx) == nil {
			<-tick
		}
	}
	c.Callbacks.OnStoppedLeading = func() { log.Print("lease lost") }
	go leaderelection.RunOrDie(ctx, c)
}

func CancelsOnANewLeader(ctx context.Context, lock resourcelock.Interface, id string) {
	c := settings(lock)
	ctx, cancel := context.WithCancel(ctx)
	c.Callbacks.OnStartedLeading = func(context.Context) { work(ctx.Done()) }
	c.Callbacks.OnStoppedLeading = func() {}
	c.Callbacks.OnNewLeader = func(leader string) {
		if leader != id {
			cancel()
		}
	}
	go leaderelection.RunOrDie(ctx, c)
}

func LabelsANewLeader(ctx context.Context, lock resourcelock.Interface, ctl *controller, label func(string)) {
	c := settings(lock)
	c.Callbacks.OnStartedLeading = ctl.lead
	c.Callbacks.OnStoppedLeading = func() {} // want `keeps working`
	c.Callbacks.OnNewLeader = func(leader string) { label(leader) }
	go leaderelection.RunOrDie(ctx, c)
}

func idle() {
	for {
		time.Sleep(time.Hour)
	}
}

func IdlesAfterwards(ctx context.Context, lock resourcelock.Interface, ctl *controller) {
	c := settings(lock)
	c.Callbacks.OnStartedLeading = ctl.lead
	c.Callbacks.OnStoppedLeading = func() {} // want `the code after the elector never returns`
	leaderelection.RunOrDie(ctx, c)
	idle()
}

func WaitsForItsTask(ctx context.Context, lock resourcelock.Interface) {
	c := settings(lock)
	c.Callbacks.OnStartedLeading = func(context.Context) {
		done := make(chan struct{})
		go func() {
			defer close(done)
			reconcile()
		}()
		select {
		case <-done:
		case <-time.After(time.Minute):
		}
	}
	c.Callbacks.OnStoppedLeading = func() { log.Print("lock released") }
	go leaderelection.RunOrDie(ctx, c)
}

func WaitsToBeStopped(ctx context.Context, lock resourcelock.Interface, start func(), stop <-chan struct{}) {
	c := settings(lock)
	c.Callbacks.OnStartedLeading = func(context.Context) {
		start()
		<-stop
	}
	c.Callbacks.OnStoppedLeading = func() { log.Print("lease lost") } // want `keeps working`
	go leaderelection.RunOrDie(ctx, c)
}
