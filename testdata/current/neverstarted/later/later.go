package later

import (
	"context"
	"crypto/tls"

	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/leaderelection"
	"sigs.k8s.io/controller-runtime/pkg/certwatcher"
)

func lead(ctx context.Context, work func(context.Context)) {
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{Callbacks: leaderelection.LeaderCallbacks{OnStartedLeading: work}})
}

func RequestedByTheLeader(ctx context.Context, c kubernetes.Interface) {
	factory := informers.NewSharedInformerFactory(c, 0)
	factory.Start(ctx.Done())
	lead(ctx, func(context.Context) {
		factory.Core().V1().Pods().Lister() // want "Pod informer is first requested"
	})
}

func StartedByTheLeader(ctx context.Context, c kubernetes.Interface) {
	factory := informers.NewSharedInformerFactory(c, 0)
	factory.Start(ctx.Done())
	lead(ctx, func(term context.Context) {
		factory.Core().V1().Pods().Lister()
		factory.Start(term.Done())
	})
}

func Loaded() (*tls.Certificate, error) {
	watcher, err := certwatcher.New("tls.crt", "tls.key")
	if err != nil {
		return nil, err
	}
	return watcher.GetCertificate(nil)
}

func Polled(certificates chan<- *tls.Certificate) {
	watcher, _ := certwatcher.New("tls.crt", "tls.key") // want "certificate watcher is never started"
	for {
		certificate, _ := watcher.GetCertificate(nil)
		certificates <- certificate
	}
}
