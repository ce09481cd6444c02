package testbed

import (
	"fmt"
	"os/exec"

	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

// A Cluster is an API server with its own etcd and its own CA, as its administrator sees it.
type Cluster struct {
	Client     client.Client
	Config     *rest.Config
	Kubeconfig string // a path
}

func (b *Testbed) startCluster() (*Cluster, error) { return b.startClusterWith(nil) }

func (b *Testbed) startClusterWith(flags map[string]string) (*Cluster, error) {
	var log output
	env := &envtest.Environment{
		UseExistingCluster:       new(false), // whatever the environment says
		ControlPlaneStartTimeout: patience,
		ControlPlaneStopTimeout:  patience,
		ControlPlane: envtest.ControlPlane{
			Etcd:      &envtest.Etcd{Path: b.guarded[etcd], Err: &log},
			APIServer: &envtest.APIServer{Path: b.guarded[apiServer], Err: &log},
		},
	}
	// Left alone, the server looks for a default route, and advertises the address that it finds.
	env.ControlPlane.APIServer.Configure().Set("advertise-address", "127.0.0.1").Set("endpoint-reconciler-type", "none")
	for name, value := range flags {
		env.ControlPlane.APIServer.Configure().Set(name, value)
	}

	b.stops = append(b.stops, env.Stop)
	cluster := &Cluster{}
	var err error
	if cluster.Config, err = env.Start(); err != nil {
		return nil, fmt.Errorf("%w\n%s", err, &log)
	}
	if cluster.Kubeconfig, err = b.writeFile(env.KubeConfig); err != nil {
		return nil, err
	}
	cluster.Client, err = client.New(cluster.Config, client.Options{})
	return cluster, err
}

func (b *Testbed) startGarbageCollector() (*Process, error) {
	home, err := b.home()
	if err != nil {
		return nil, err
	}
	collector, err := start(exec.Command(b.guarded[controllerManager],
		"--kubeconfig="+home.Kubeconfig, "--controllers=garbagecollector,clusterrole-aggregation", "--leader-elect=false", "--secure-port=0"))
	if err != nil {
		return nil, err
	}
	b.stops = append(b.stops, collector.stop)
	return collector, nil
}
