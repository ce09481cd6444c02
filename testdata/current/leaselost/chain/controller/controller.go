// Package controller returns when the lease is lost, which is right if its caller then exits.
package controller

import (
	"context"
	"log"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/leaderelection/resourcelock"

	"fixtures.example/current/leaselost/chain/election"
)

func Run(lock resourcelock.Interface, stop <-chan struct{}) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	election.Campaign(ctx, lock,
		func(context.Context) { wait.Until(func() {}, time.Second, stop) },
		func() { log.Print("lease lost") })
	return nil
}
