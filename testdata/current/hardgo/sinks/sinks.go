// Package sinks holds the uses that the values of the other hardgo packages flow to.
package sinks

import (
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

// Lock makes a leader-election lock in a namespace.
func Lock(namespace string) {
	_, _ = resourcelock.NewFromKubeconfig(resourcelock.LeasesResourceLock, namespace, "lock", Candidate, nil, 0)
}

// Candidate is filled in by importers.
var Candidate resourcelock.ResourceLockConfig

// Watch makes a controller watch a channel.
func Watch(c controller.Controller, wake <-chan event.GenericEvent) {
	_ = c.Watch(source.Channel(wake, &handler.EnqueueRequestForObject{}))
}
