package kube

import (
	"time"

	"github.com/kubevet/kubevet/internal/flow/model"
)

const (
	// Lock configures a leader-election lock. [LockSettings] names its arguments.
	Lock model.EventKind = "lock"
	// LockRead and LockTaken tell a lock that is only read from one that an election uses.
	LockRead, LockTaken model.EventKind = "lock read", "lock taken"
	// Timings has whether the election is on, then for the lease duration, the renew deadline and
	// the retry period: a value that is zero where the default applies, and the duration.
	Timings model.EventKind = "timings"
	// Campaign runs an elector until it loses the lease. It has the three callbacks and the watchdog.
	Campaign model.EventKind = "campaign"
	// Elector has an elector's OnStartedLeading, its OnStoppedLeading, its lock, and the identity there.
	Elector model.EventKind = "elector"
	// LeaderAsked is a question to an elector about who leads.
	LeaderAsked model.EventKind = "leader asked"
)

// LockLabel labels a lock that client-go makes.
const LockLabel model.Label = ResourceLock + ".Interface"

// SystemNamespace is the namespace of Kubernetes' own components.
const SystemNamespace = "kube-system"

// The timings that a manager and component-base fill in, each by itself.
const (
	DefaultLeaseDuration = 15 * time.Second
	DefaultRenewDeadline = 10 * time.Second
	DefaultRetryPeriod   = 2 * time.Second
)

// LockSettings are the arguments of a Lock event. Those that an API lacks have harmless values.
type LockSettings[T any] struct {
	Enabled, Namespace, Type, Identity T
	// ID is the name of the lock, where the library needs one.
	ID T
	// Supplied is a lock object that replaces all the others but Enabled.
	Supplied T
	// Fallback is the namespace that the library puts in place of an empty one.
	Fallback T
}
