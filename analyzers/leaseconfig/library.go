package leaseconfig

import (
	"golang.org/x/mod/semver"

	"github.com/kubevet/kubevet/internal/kube"
)

const (
	// jitterFactor is how many retry periods the renew deadline must exceed.
	jitterFactor = 1.2

	// leaseLock is the name of the type of client-go's lock, and leasesLock what selects it.
	leaseLock, leasesLock = kube.ResourceLock + ".LeaseLock", "leases"
)

// removedLocks gives the version of client-go from which each lock type is refused.
var removedLocks = map[string]string{
	"endpoints": "v0.24", "configmaps": "v0.24", "endpointsleases": "v0.28", "configmapsleases": "v0.28",
}

// requiresElectionID reports whether a manager refuses an election with no ID. Early releases had a
// default. moduleVersion gives the version of a module, or "" if it is not known.
func requiresElectionID(moduleVersion func(module string) string) bool {
	version := moduleVersion(kube.Runtime)
	return !semver.IsValid(version) || semver.Compare(version, "v0.5.0") >= 0
}

// declaresFlag reports whether a function of this name takes the name of a new boolean flag first.
func declaresFlag(function string) bool {
	return function == "Bool" || function == "BoolP" || function == "Flag"
}
