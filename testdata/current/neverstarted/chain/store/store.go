// Package store returns the factory's owner to importers, so it draws no finding.
package store

import (
	"context"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/listers/core/v1"

	"fixtures.example/current/neverstarted/chain/watch"
)

type Store struct {
	factory informers.SharedInformerFactory
	pods    v1.PodLister
}

func New(c kubernetes.Interface) *Store {
	factory := watch.NewFactory(c)
	return &Store{factory: factory, pods: factory.Core().V1().Pods().Lister()}
}

func (s *Store) Run(ctx context.Context) { watch.Run(ctx, s.factory) }

func (s *Store) Pods() int {
	all, _ := s.pods.List(labels.Everything())
	return len(all)
}

func (s *Store) Nodes() int {
	all, _ := s.factory.Core().V1().Nodes().Lister().List(labels.Everything())
	return len(all)
}
