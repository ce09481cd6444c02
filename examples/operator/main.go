// Command operator copies objects from the cluster it runs in to an edge cluster. It compiles and
// starts, and has three bugs for kubevet to find.
package main

import (
	"log"

	"k8s.io/client-go/tools/clientcmd"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/operator/config"
	"example.com/operator/controller"
)

func main() {
	if err := run(config.Parse()); err != nil {
		log.Fatal(err)
	}
}

func run(settings *config.Config) error {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		LeaderElection:          true,
		LeaderElectionID:        "copier.example.com",
		LeaderElectionNamespace: settings.LeaseNamespace,
	})
	if err != nil {
		return err
	}

	edgeConfig, err := clientcmd.BuildConfigFromFlags("", settings.EdgeKubeconfig)
	if err != nil {
		return err
	}
	// Bug: the manager's HTTP client trusts the hub's CA and carries the hub's token.
	edge, err := client.New(edgeConfig, client.Options{HTTPClient: mgr.GetHTTPClient()})
	if err != nil {
		return err
	}

	if err := controller.Setup(mgr, edge); err != nil {
		return err
	}
	return mgr.Start(ctrl.SetupSignalHandler())
}
