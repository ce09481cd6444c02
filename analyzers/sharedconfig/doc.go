// Package sharedconfig reports a change of identity, target or transport on a rest.Config or an
// HTTP client that other code holds too.
//
// mgr.GetConfig() and many getters return a pointer to the one config that they keep. A write
// through it changes every client that is built from it afterwards.
//
// # Symptom
//
// Unrelated requests begin to run as the user that was impersonated last, go to another host, or
// time out. Which of them fail depends on what ran before. Here the controller's own request is refused:
//
//	secrets is forbidden: User "tenant" cannot list resource "secrets" in API group ""
//
// # Example
//
// Every later client impersonates this user:
//
//	cfg := mgr.GetConfig()
//	cfg.Impersonate.UserName = user
//	return client.New(cfg, client.Options{})
//
// Change a copy:
//
//	cfg := rest.CopyConfig(mgr.GetConfig())
//	cfg.Impersonate.UserName = user
//	return client.New(cfg, client.Options{})
//
// # Reported
//
// The finding is at the write, or at the call that hands the shared config to a function that
// writes to it.
//
//   - Credentials, impersonation, TLS settings, Host, the transport or Timeout are written to the
//     GetConfig() of a manager or a cluster.
//   - They are written to a config that a getter returns and also keeps, in a field, a map or a
//     package variable.
//   - A reconciler or a webhook writes them to a config that it holds, and that the manager was built from.
//   - A transport is stored in http.DefaultClient.
//
// # Not reported
//
//   - A copy, and the result of a getter that builds a new config on each call.
//   - A config that the function loaded itself, or that only its receiver holds.
//   - User agent, rate limits and warning handlers.
//   - A setter: a method that changes its receiver's config through the receiver's own getter, and
//     does not use or return that config.
//   - The default client only stands in for a nil one, and the caller passes another.
//   - One-time set-up of the default client: in main or init, in a function that they call once, in a
//     cobra command's hook, or in a function that has no parameters.
//
// # Fix
//
// The fix copies the config with rest.CopyConfig, where it is first put in a local variable.
//
// # Limits
//
// A getter that is called through an interface is judged only if it is a manager's or a cluster's,
// or if the function that calls it knows the implementation.
package sharedconfig
