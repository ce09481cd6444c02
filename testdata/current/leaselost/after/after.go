// Package after varies what follows an elector whose callbacks stop nothing.
package after

import (
	"context"
	"errors"
	"log"
	"net/http"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
)

func settings(lock resourcelock.Interface) leaderelection.LeaderElectionConfig {
	return leaderelection.LeaderElectionConfig{Lock: lock, LeaseDuration: time.Minute, RenewDeadline: 30 * time.Second, RetryPeriod: time.Second}
}

func lead(context.Context) { wait.Forever(func() {}, time.Second) }

func Receives(ctx context.Context, lock resourcelock.Interface) {
	c := settings(lock)
	c.Callbacks = leaderelection.LeaderCallbacks{OnStartedLeading: lead, OnStoppedLeading: func() {}} // want `keeps working.*code after the elector blocks`
	leaderelection.RunOrDie(ctx, c)
	<-ctx.Done()
}

func Selects(ctx context.Context, lock resourcelock.Interface) error {
	c := settings(lock)
	c.Callbacks = leaderelection.LeaderCallbacks{OnStartedLeading: lead, OnStoppedLeading: func() {}} // want `keeps working.*code after the elector blocks`
	elector, err := leaderelection.NewLeaderElector(c)
	if err != nil {
		return err
	}
	elector.Run(ctx)
	select {}
}

func Serves(ctx context.Context, lock resourcelock.Interface) error {
	c := settings(lock)
	c.Callbacks = leaderelection.LeaderCallbacks{OnStartedLeading: lead, OnStoppedLeading: func() {}} // want `keeps working.*code after the elector blocks`
	leaderelection.RunOrDie(ctx, c)
	return http.ListenAndServe("localhost:8080", nil)
}

func InAClosure(ctx context.Context, lock resourcelock.Interface) {
	c := settings(lock)
	c.Callbacks = leaderelection.LeaderCallbacks{OnStartedLeading: lead, OnStoppedLeading: func() {}} // want `keeps working.*runs in a goroutine`
	go func() {
		leaderelection.RunOrDie(ctx, c)
		log.Print("election over")
	}()
}

func Returns(ctx context.Context, lock resourcelock.Interface) {
	c := settings(lock)
	c.Callbacks = leaderelection.LeaderCallbacks{OnStartedLeading: lead, OnStoppedLeading: func() {}}
	leaderelection.RunOrDie(ctx, c)
}

func GoroutineExits(ctx context.Context, lock resourcelock.Interface) {
	c := settings(lock)
	c.Callbacks = leaderelection.LeaderCallbacks{OnStartedLeading: lead, OnStoppedLeading: func() {}}
	go func() {
		leaderelection.RunOrDie(ctx, c)
		log.Fatal("lease lost")
	}()
	select {}
}

func GoroutineTells(ctx context.Context, lock resourcelock.Interface) {
	c := settings(lock)
	c.Callbacks = leaderelection.LeaderCallbacks{OnStartedLeading: lead, OnStoppedLeading: func() {}}
	done := make(chan struct{})
	go func() {
		defer close(done)
		leaderelection.RunOrDie(ctx, c)
	}()
	<-done
}

func CancelsThenWaits(ctx context.Context, lock resourcelock.Interface) {
	c := settings(lock)
	ctx, cancel := context.WithCancel(ctx)
	c.Callbacks.OnStartedLeading = func(context.Context) { wait.Until(func() {}, time.Second, ctx.Done()) }
	c.Callbacks.OnStoppedLeading = func() {}
	leaderelection.RunOrDie(ctx, c)
	cancel()
	<-ctx.Done()
}

func Pauses(ctx context.Context, lock resourcelock.Interface) {
	c := settings(lock)
	c.Callbacks = leaderelection.LeaderCallbacks{OnStartedLeading: lead, OnStoppedLeading: func() {}}
	leaderelection.RunOrDie(ctx, c)
	<-time.After(time.Second)
}

func CampaignsAgain(ctx context.Context, lock resourcelock.Interface, tick <-chan time.Time) {
	c := settings(lock)
	c.Callbacks = leaderelection.LeaderCallbacks{OnStartedLeading: lead, OnStoppedLeading: func() {}}
	go func() {
		for ctx.Err() == nil {
			leaderelection.RunOrDie(ctx, c)
			<-tick
		}
	}()
}

func CampaignsAgainByHelper(ctx context.Context, lock resourcelock.Interface) {
	c := settings(lock)
	c.Callbacks = leaderelection.LeaderCallbacks{OnStartedLeading: lead, OnStoppedLeading: func() {}}
	go wait.Until(func() { leaderelection.RunOrDie(ctx, c) }, time.Second, ctx.Done())
}

func BlocksOnTheOtherBranch(ctx context.Context, lock resourcelock.Interface, elect bool) {
	c := settings(lock)
	c.Callbacks = leaderelection.LeaderCallbacks{OnStartedLeading: lead, OnStoppedLeading: func() {}}
	if elect {
		leaderelection.RunOrDie(ctx, c)
	} else {
		go lead(ctx)
		<-ctx.Done()
	}
}

func campaign(ctx context.Context, lock resourcelock.Interface) error {
	c := settings(lock)
	c.Callbacks = leaderelection.LeaderCallbacks{OnStartedLeading: lead, OnStoppedLeading: func() {}}
	leaderelection.RunOrDie(ctx, c)
	return errors.New("lease lost")
}

func LossIsAnError(ctx context.Context, lock resourcelock.Interface) {
	if err := campaign(ctx, lock); err != nil {
		log.Fatal(err)
	}
	<-ctx.Done()
}

func electForever(ctx context.Context, lock resourcelock.Interface, run func()) error {
	if lock == nil {
		return errors.New("no lock")
	}
	c := settings(lock)
	c.Callbacks.OnStartedLeading = func(context.Context) { run() }
	c.Callbacks.OnStoppedLeading = func() {} // want `keeps working.*code after the elector blocks`
	leaderelection.RunOrDie(ctx, c)
	select {}
}

func ReturnsOnlyOnFailure(ctx context.Context, lock resourcelock.Interface) error {
	return electForever(ctx, lock, func() { wait.Until(func() {}, time.Second, ctx.Done()) })
}
