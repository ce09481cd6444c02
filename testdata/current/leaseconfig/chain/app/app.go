// Package app is where the settings and the election meet.
package app

import (
	"flag"
	"time"

	"fixtures.example/current/leaseconfig/chain/options"
	"fixtures.example/current/leaseconfig/chain/server"
)

func NoID() error {
	o := &options.Options{Renew: 10 * time.Second}
	o.Bind(flag.CommandLine)
	flag.Parse()
	return server.Run(o) // want `has no LeaderElectionID`
}

func RenewTooLong() error {
	o := options.Patient()
	o.Elect = true
	return server.Run(o) // want `LeaseDuration \(15s, the default\) must be greater than RenewDeadline \(1m0s\)`
}

func Off() error { return server.Run(options.Patient()) }

func Right() error {
	o := options.Patient()
	o.Renew = 10 * time.Second
	o.Bind(flag.CommandLine)
	flag.Parse()
	return server.Run(o)
}
