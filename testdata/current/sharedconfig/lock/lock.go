// Package lock lends a config to a function that writes a timeout to it.
package lock

import (
	"time"

	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	runtimeelection "sigs.k8s.io/controller-runtime/pkg/leaderelection"
)

func Locks(mgr ctrl.Manager) {
	options := runtimeelection.Options{LeaderElection: true, RenewDeadline: 10 * time.Second}
	_, _ = runtimeelection.NewResourceLock(mgr.GetConfig(), mgr, options) // want "Timeout is written to a shared config"
	_, _ = runtimeelection.NewResourceLock(rest.CopyConfig(mgr.GetConfig()), mgr, options)
}
