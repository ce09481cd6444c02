// Package app decides what follows the election.
package app

import (
	"log"

	"k8s.io/client-go/tools/leaderelection/resourcelock"

	"fixtures.example/current/leaselost/chain/controller"
)

func WaitsForASignal(lock resourcelock.Interface, stop <-chan struct{}) {
	if err := controller.Run(lock, stop); err != nil { // want `keeps working.*election.go:13.*code after the elector blocks`
		log.Fatal(err)
	}
	<-stop
}

func Exits(lock resourcelock.Interface, stop <-chan struct{}) {
	if err := controller.Run(lock, stop); err != nil {
		log.Fatal(err)
	}
}
