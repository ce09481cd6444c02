package proofs

import (
	"context"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/kubevet/kubevet/proofs/internal/testbed"
)

// startFails asserts that a manager ends by itself, with an error that contains text.
func startFails(s *testbed.Scene, mgr ctrl.Manager, text string) {
	s.Helper()
	result := make(chan error, 1)
	go func() { result <- mgr.Start(s.Context()) }()
	s.Until("the manager ends", func() bool { return len(result) > 0 })
	refused(s, <-result, text)
}

func TestElectionFacts(t *testing.T) {
	fact(t, "an election needs an ID", func(s *testbed.Scene) {
		_, err := newManager(s, s.Config, ctrl.Options{LeaderElection: true})
		refused(s, err, "LeaderElectionID must be configured")
	})
	fact(t, "only Lease locks are left", func(s *testbed.Scene) {
		for _, lock := range []string{"endpoints", "configmaps", "endpointsleases", "configmapsleases"} {
			_, err := newManager(s, s.Config, ctrl.Options{LeaderElection: true, LeaderElectionID: "id", LeaderElectionResourceLock: lock})
			refused(s, err, lock+" lock is removed")
		}
	})
	fact(t, "each timing has a default of its own", func(s *testbed.Scene) {
		for text, options := range map[string]ctrl.Options{
			"leaseDuration must be greater than renewDeadline":            {LeaseDuration: new(10 * time.Second)},
			"renewDeadline must be greater than retryPeriod*JitterFactor": {RenewDeadline: new(2400 * time.Millisecond)},
		} {
			options.LeaderElection, options.LeaderElectionID = true, "id"
			mgr, err := newManager(s, s.Config, options)
			s.Must(err)
			startFails(s, mgr, text)
		}
	})
	fact(t, "OnStoppedLeading runs even if it never led", func(s *testbed.Scene) {
		ctx, cancel := context.WithCancel(s.Context())
		cancel()
		stopped := false
		leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{
			Lock: &resourcelock.LeaseLock{
				LeaseMeta:  s.Named("id"),
				Client:     kubernetes.NewForConfigOrDie(s.Config).CoordinationV1(),
				LockConfig: resourcelock.ResourceLockConfig{Identity: "replica-1"},
			},
			LeaseDuration: 15 * time.Second, RenewDeadline: 10 * time.Second, RetryPeriod: 2 * time.Second,
			Callbacks: leaderelection.LeaderCallbacks{
				OnStartedLeading: func(context.Context) { s.Error("it led") },
				OnStoppedLeading: func() { stopped = true },
			},
		})
		if !stopped {
			s.Error("OnStoppedLeading did not run")
		}
	})
}

func TestWiringFacts(t *testing.T) {
	fact(t, "a nil channel stops the manager", func(s *testbed.Scene) {
		mgr, err := newManager(s, s.Config, ctrl.Options{})
		s.Must(err)
		var trigger chan event.GenericEvent
		s.Must(ctrl.NewControllerManagedBy(mgr).Named("addon").
			WatchesRawSource(source.Channel(trigger, &handler.EnqueueRequestForObject{})).
			Complete(reconcile.Func(func(context.Context, ctrl.Request) (ctrl.Result, error) { return ctrl.Result{}, nil })))
		startFails(s, mgr, "must specify Channel.Source")
	})
	fact(t, "a cache that is not started refuses reads", func(s *testbed.Scene) {
		reader, err := cache.New(s.Config, cache.Options{})
		s.Must(err)
		err = reader.Get(s.Context(), client.ObjectKey{Name: s.Namespace}, &corev1.Namespace{})
		refused(s, err, "the cache is not started, can not read objects")
	})
	fact(t, "a factory starts only the informers requested so far", func(s *testbed.Scene) {
		factory := informers.NewSharedInformerFactory(kubernetes.NewForConfigOrDie(s.Config), 0)
		factory.Core().V1().Namespaces().Lister()
		secrets := factory.Core().V1().Secrets()
		factory.Start(s.Context().Done())
		late := secrets.Informer()
		if started := factory.WaitForCacheSync(s.Context().Done()); len(started) != 1 {
			s.Errorf("started %v, want Namespaces only", started)
		}
		factory.Start(s.Context().Done())
		s.Until("a second Start has run the late informer", late.HasSynced)
	})
}
