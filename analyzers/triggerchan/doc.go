// Package triggerchan reports channels of generic events that are not wired at both ends.
//
// A controller that must react to something outside the cluster watches a channel of
// event.GenericEvent or event.TypedGenericEvent[T], and other code sends on that channel. The
// compiler checks neither end. The rule follows each channel by itself, so it tells apart
// controllers that share a struct type.
//
// # Symptom
//
// A channel that is watched and never sent on shows no error: the controller logs
// "Starting workers", and then does not reconcile when it should. A sender on a channel that nobody
// watches hangs once the buffer is full. A nil channel stops the controller as it starts, with
// "must specify Channel.Source".
//
// # Example
//
// Both controllers watch a channel, and only the first is ever woken:
//
//	dns := &Addon{Trigger: make(chan event.GenericEvent)}
//	proxy := &Addon{Trigger: make(chan event.GenericEvent)}
//	...
//	m.triggers = []chan event.GenericEvent{dns.Trigger}
//
// List both:
//
//	m.triggers = []chan event.GenericEvent{dns.Trigger, proxy.Trigger}
//
// # Reported
//
// A finding is placed where the channel is made, or where its owner is built if that is another
// package.
//
//   - The channel is watched and never sent on. If its siblings are in a slice or map that is sent
//     on, the message names that list. Closing a channel is no send.
//   - The channel is sent on and never watched or received from. A source that is never passed to a
//     watch registers nothing, and neither does a watch behind a nil check on a field that nobody
//     sets.
//   - The channel is nil when it is watched, or is made on one branch and watched on all.
//   - The channel's source is made with a nil handler.
//   - A webhook sends on the channel, and only a controller that waits to be elected watches it. Webhooks run on
//     every replica, so on all but the leader the send blocks. This finding is placed at the send.
//   - The channel is made and never used. This is a warning.
//
// The elements of a slice or map share its uses, and a send counts whenever it happens, also in a
// later Reconcile. A channel that a setup method makes is not nil, and must still be sent on.
//
// # Not reported
//
//   - Hand-written code receives from the channel, as a debouncer or a router does.
//   - The channel, its source or its owner is returned to importers. They are checked instead.
//   - A nil channel is watched only behind a nil check.
//   - The channel is a placeholder, made under a test for nil.
//   - The channel goes out of sight, for example into a sync.Map.
//   - A getter makes the channel on its first call, and both ends ask that getter.
//
// Buffer sizes are not judged.
//
// # Fix
//
// Where the channel's siblings are in a list that is sent on, the fix adds the missing entry, unless
// the channel or its owner may be nil there.
//
// # Limits
//
// Of the sends on a replica that does not lead, only a webhook's is reported, and not one in a select, in a
// goroutine or behind a test, or if the controller has NeedLeaderElection or EnableWarmup set.
package triggerchan
