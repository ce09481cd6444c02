// Package app builds the instances, so the findings are its own.
package app

import (
	"context"

	"k8s.io/client-go/kubernetes"

	"fixtures.example/current/neverstarted/chain/store"
)

func Forgotten(c kubernetes.Interface) int {
	s := store.New(c) // want "never started"
	return s.Pods()
}

func Started(ctx context.Context, c kubernetes.Interface) int {
	s := store.New(c)
	s.Run(ctx)
	return s.Pods()
}

func Late(ctx context.Context, c kubernetes.Interface) int {
	s := store.New(c)
	s.Run(ctx)
	return s.Nodes() // want "Node.* after .*Start"
}
