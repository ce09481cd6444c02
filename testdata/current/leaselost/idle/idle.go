// Package idle has work that ends with the term, in a process that may not.
package idle

import (
	"context"
	"log"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/leaderelection"
)

func campaign(c leaderelection.LeaderElectionConfig) leaderelection.LeaderElectionConfig {
	c.WatchDog, c.Callbacks.OnNewLeader = nil, nil
	c.Callbacks.OnStartedLeading = func(ctx context.Context) { wait.UntilWithContext(ctx, func(context.Context) {}, time.Second) }
	return c
}

func Waits(ctx context.Context, c leaderelection.LeaderElectionConfig) {
	c = campaign(c)
	c.Callbacks.OnStoppedLeading = func() { log.Print("lost") } // want "process idles"
	leaderelection.RunOrDie(ctx, c)
	<-ctx.Done()
}

func Returns(ctx context.Context, c leaderelection.LeaderElectionConfig) {
	c = campaign(c)
	c.Callbacks.OnStoppedLeading = func() { log.Print("lost") }
	leaderelection.RunOrDie(ctx, c)
}

func StandsAgain(ctx context.Context, c leaderelection.LeaderElectionConfig) {
	c = campaign(c)
	c.Callbacks.OnStoppedLeading = func() { log.Print("lost") }
	for ctx.Err() == nil {
		leaderelection.RunOrDie(ctx, c)
	}
	<-ctx.Done()
}

func Cancels(ctx context.Context, c leaderelection.LeaderElectionConfig) {
	ctx, cancel := context.WithCancel(ctx)
	c = campaign(c)
	c.Callbacks.OnStoppedLeading = func() { log.Print("lost") }
	leaderelection.RunOrDie(ctx, c)
	cancel()
	<-ctx.Done()
}
