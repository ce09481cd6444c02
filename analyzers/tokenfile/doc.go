// Package tokenfile reports a BearerToken that is set on a rest.Config whose BearerTokenFile may
// still be set.
//
// When a config has both, client-go sends the token in the file. An in-cluster config has both.
//
// # Symptom
//
// A request made with a user's or a tenant's token runs as the controller's own service account,
// with its rights. Nothing fails, and it is seldom seen outside a pod: few kubeconfigs name a
// token file. The audit log and a SelfSubjectReview show the controller's account.
//
// # Example
//
// In a pod, this client is the controller:
//
//	cfg := rest.CopyConfig(mgr.GetConfig())
//	cfg.BearerToken = tenantToken
//	return client.New(cfg, client.Options{})
//
// Clear the file:
//
//	cfg := rest.CopyConfig(mgr.GetConfig())
//	cfg.BearerToken = tenantToken
//	cfg.BearerTokenFile = ""
//	return client.New(cfg, client.Options{})
//
// Starting from rest.AnonymousClientConfig is safer still: it also drops a client certificate,
// which wins over a token too.
//
// # Reported
//
// The finding is at the write of BearerToken, where the config is one of these and is then used or
// returned:
//
//   - A config that may be in-cluster: from rest.InClusterConfig, controller-runtime's GetConfig, or a
//     clientcmd loader that falls back to the in-cluster config.
//   - A manager's or a cluster's config.
//   - A copy of one of those, or of a config that was stored or passed in.
//
// Two more mixtures are reported. A token is set, ExecProvider and AuthProvider or Password are
// cleared, and the client certificate is kept: the server tries that first. This is a warning. And a
// Password is set on the pod's own config, whose token stays: client-go refuses both together.
//
// # Not reported
//
//   - BearerTokenFile is cleared or set on every path to the use.
//   - The function reads BearerTokenFile, as it does to test it or to take the token from it.
//   - The function reads ExecProvider, as it does to take the token from that program.
//   - The token is set to the empty string, or is read from the pod's own token file.
//   - A config literal, a config parsed from kubeconfig bytes, from a path that cannot be empty or from
//     a server's address alone, and the result of rest.AnonymousClientConfig.
//   - A copy of an unexported field, or of an unexported function's parameter, where the package is seen
//     to supply only such configs.
//   - A parameter that is written in place. The callers are checked instead.
//
// # Fix
//
// The fix adds a line that clears BearerTokenFile.
//
// # Limits
//
// A config that comes from code out of sight is not judged. Nor is one whose token file an earlier
// loop may have cleared.
package tokenfile
