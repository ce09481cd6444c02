// Package webhookpath reports a webhook that is configured and not served.
//
// A marker or a chart tells the API server which path to call, and controller-runtime makes up the path
// that it serves from a Go type. Nothing compares the two, so they drift apart with a new API version,
// a copied marker or a forgotten set-up call.
//
// # Symptom
//
// Every write of the kind fails with "failed calling webhook" and "the server could not find the
// requested resource". With failurePolicy Ignore, or a wrong group, the webhook is left out in silence.
//
// # Example
//
// The core group's name is empty, so this builder serves /validate--v1-pod:
//
//	// +kubebuilder:webhook:path=/validate-v1-pod,groups="",resources=pods,...
//
//	err := ctrl.NewWebhookManagedBy(mgr, &corev1.Pod{}).WithValidator(check).Complete()
//
// Write that path in the marker, and run controller-gen again:
//
//	// +kubebuilder:webhook:path=/validate--v1-pod,groups="",resources=pods,...
//
// # Reported
//
// A path is served if main leads to its builder's Complete, or to Register on the webhook server. A
// finding is an error if the server refuses writes, and a warning if it only leaves the webhook out.
//
//   - A marker whose path is not served, where the binary registers the same kind under another path, or
//     with no such handler. From controller-runtime v0.20, a type's own Default and ValidateCreate are none.
//   - A marker whose group or resource is not that of the type behind its path.
//   - A builder whose path an earlier builder has taken for another handler. It is skipped in silence.
//   - With the command: the same faults in each install, for every webhook whose Service leads to a
//     container of the binary. One that a marker has too is reported once, at the marker.
//   - With the command, on a whole project: a marker that no binary serves, unless one opens ports of its
//     own. This is a warning.
//
// # Not reported
//
//   - Any path, if the binary registers a path or a kind that is not known. An install's container is
//     then listed as unchecked.
//   - A marker that another binary may serve, and one that controller-gen does not read.
//   - A webhook with a URL, and one whose list of groups or resources has the right one among others.
//   - A path that is registered only under a flag or a variable, such as ENABLE_WEBHOOKS.
//   - A webhook that is served and never configured.
//
// # Limits
//
// Conversion webhooks, servers other than controller-runtime's, and the markers of a package that no
// binary imports are not checked.
package webhookpath
