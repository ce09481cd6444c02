// Package leaseconfig reports a leader election that cannot work as it is configured.
//
// Election is usually off on a developer's machine, so these faults first show in a cluster.
//
// # Symptom
//
// The controller fails at start-up with one of:
//
//	LeaderElectionID must be configured
//	configmapsleases lock is removed
//	leaseDuration must be greater than renewDeadline
//	renewDeadline must be greater than retryPeriod*JitterFactor
//
// With a constant identity or an unused flag nothing fails: every replica reconciles at once.
//
// # Example
//
// Wrong, since the renew deadline is longer than the default lease of 15 seconds:
//
//	mgr, err := ctrl.NewManager(cfg, ctrl.Options{
//		LeaderElection:   true,
//		LeaderElectionID: "my-operator",
//		RenewDeadline:    ptr.To(40 * time.Second),
//	})
//
// Right:
//
//	mgr, err := ctrl.NewManager(cfg, ctrl.Options{
//		LeaderElection:   true,
//		LeaderElectionID: "my-operator",
//		LeaseDuration:    ptr.To(60 * time.Second),
//		RenewDeadline:    ptr.To(40 * time.Second),
//	})
//
// # Reported
//
//   - An election that can be on and has no LeaderElectionID.
//   - A lock type that the client-go in use has removed: endpoints and configmaps from v0.24,
//     endpointsleases and configmapsleases from v0.28.
//   - A constant identity, which makes every replica the holder.
//   - Constant timings that break client-go's rule: lease > renew > 1.2 × retry > 0. For a manager,
//     those left out are 15, 10 and 2 seconds.
//   - A boolean flag named like -leader-elect that neither reaches the LeaderElection option nor
//     guards an election.
//   - A lock type that never existed, or a LeaderElectionID that is no valid name for a Lease.
//   - An elector with a nil OnStartedLeading or OnStoppedLeading, or a LeaseLock with no Identity.
//
// # Not reported
//
//   - An election that is constantly off, in a program with no such flag.
//   - The ID and lock type, where LeaderElectionResourceLockInterface supplies the lock.
//   - A value that is not a constant. A flag's default is not one.
//   - An ID or a timing that a caller leaves out, where the callee computes whether to elect.
//   - A lock that is only read, to see who leads.
//
// # Limits
//
// A flag counts as unused only where every read of it is in sight: its declaration names a local
// variable, an unexported variable or field, or anything in package main. A flag that is bound
// through a pointer from elsewhere, or declared by a struct tag, is not judged.
package leaseconfig
