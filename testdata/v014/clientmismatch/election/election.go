// Package election runs on a controller-runtime that shares no HTTP clients.
package election

import (
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
)

func separateElection(local, hub *rest.Config) {
	ctrl.NewManager(local, ctrl.Options{LeaderElection: true, LeaderElectionConfig: hub})
}

func mapper(local, hub *rest.Config) {
	mapper, _ := apiutil.NewDynamicRESTMapper(local)
	client.New(local, client.Options{Mapper: mapper})
	client.New(hub, client.Options{Mapper: mapper}) // want "REST mapper belongs to another cluster"
}
