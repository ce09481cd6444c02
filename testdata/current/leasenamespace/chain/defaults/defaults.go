// Package defaults imports nothing, and still holds the origin.
package defaults

const (
	LeaseNamespace  = "kube-system"
	SecretNamespace = "kube-system"

	//kubevet:ignore leasenamespace one leader for the whole cluster
	SingletonNamespace = "kube-system"
)
