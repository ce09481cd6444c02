// Package config holds the operator's settings.
package config

import "flag"

// DefaultLeaseNamespace is where replicas elect their leader.
//
// Bug: an operator that has rights only in its own namespace never becomes the leader.
const DefaultLeaseNamespace = "kube-system"

// Config is what the command line sets.
type Config struct {
	LeaseNamespace string
	EdgeKubeconfig string
}

// Parse reads the command line.
func Parse() *Config {
	c := &Config{}
	flag.StringVar(&c.LeaseNamespace, "lease-namespace", DefaultLeaseNamespace, "namespace of the leader's lease")
	flag.StringVar(&c.EdgeKubeconfig, "edge-kubeconfig", "", "kubeconfig of the cluster to copy to")
	flag.Parse()
	return c
}
