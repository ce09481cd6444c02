// Package leaselost reports a process that keeps working after it has lost its lease.
//
// When client-go's elector cannot renew the lease, it cancels the context that it gave to
// OnStartedLeading, calls OnStoppedLeading and returns. It neither ends the process nor campaigns
// again. If none of the three stops the work, the old leader works on beside the new one.
//
// # Symptom
//
// After an API server outage, one replica logs "Failed to renew lease" and stays up. From then on
// two replicas reconcile the same objects, and their updates conflict.
//
// # Example
//
// Wrong:
//
//	go leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{
//		// ...
//		Callbacks: leaderelection.LeaderCallbacks{
//			OnStartedLeading: func(context.Context) { controller.Run(stop) },
//			OnStoppedLeading: func() { log.Print("lease lost") },
//		},
//	})
//	<-stop
//
// Right:
//
//	OnStartedLeading: func(ctx context.Context) { controller.Run(ctx.Done()) },
//	OnStoppedLeading: func() { log.Fatal("lease lost") },
//
// # Reported
//
// All three of these hold:
//
//   - OnStoppedLeading only logs.
//   - The work that OnStartedLeading starts does not stop with the context that it is given.
//   - The elector runs in a goroutine, or the code after it blocks, also in a caller.
//
// A wrapper's callbacks count with the hooks that it is given. An atomic flag that they set does not count, if
// nothing reads it.
//
// If the work does stop, and the code after the elector only waits for the process to end, the
// replica idles and never leads again. That is a warning.
//
// # Not reported
//
//   - OnStoppedLeading exits, panics, cancels a context, closes a channel, sends on one, records the
//     loss in a variable, or calls anything else that may stop the work.
//   - The elector's return ends the program.
//   - The elector campaigns again in a loop.
//   - The work is a task that runs once, also if it waits for a timer or for its own goroutines.
//   - The elector has a WatchDog, or the package asks IsLeader.
//   - OnNewLeader exits, closes a channel, sends on one, cancels a context or uses an atomic.Bool.
//
// # Limits
//
// A stop callback that calls anything but a logger is trusted, and so is an elector that a library
// runs, as errgroup does.
package leaselost
