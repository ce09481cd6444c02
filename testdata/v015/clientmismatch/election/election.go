// Package election runs on a controller-runtime that records election events with the main config's client.
package election

import (
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
)

func separateElection(local, hub *rest.Config) {
	ctrl.NewManager(local, ctrl.Options{LeaderElection: true, LeaderElectionConfig: hub}) // want "controller-runtime v0.15.3 pairs LeaderElectionConfig"
}

func noElectionConfig(local *rest.Config) {
	ctrl.NewManager(local, ctrl.Options{LeaderElection: true})
}

func sameIdentity(local *rest.Config) {
	election := rest.CopyConfig(local)
	election.QPS = 5
	ctrl.NewManager(local, ctrl.Options{LeaderElection: true, LeaderElectionConfig: election})
}

func mapper(local, hub *rest.Config) {
	httpClient, _ := rest.HTTPClientFor(local)
	apiutil.NewDynamicRESTMapper(hub, httpClient) // want "HTTP client was built from another config"
}
