// Package clientmismatch reports a rest.Config that is paired with an HTTP client, a REST mapper
// or a cache that was built from another config.
//
// An *http.Client carries the CA, credentials and impersonation of the config it was built from,
// and they win over the config passed beside it. That config gives only the host and the rate
// limits.
//
// # Symptom
//
// Requests fail with "x509: certificate signed by unknown authority" or "Unauthorized",
// or they succeed as the wrong user. One cluster's token is
// sent to another cluster. Tests that use one cluster for both configs pass.
//
// # Example
//
// The client trusts the local cluster's CA and sends its token, to the hub:
//
//	hubClient, err := kubernetes.NewForConfigAndClient(hubConfig, mgr.GetHTTPClient())
//
// Build the HTTP client from the config that goes with it:
//
//	httpClient, err := rest.HTTPClientFor(hubConfig)
//	if err != nil {
//		return err
//	}
//	hubClient, err := kubernetes.NewForConfigAndClient(hubConfig, httpClient)
//
// # Reported
//
// The finding is at the call that pairs the two. That is a library function or a function value
// that takes both a *rest.Config and an *http.Client, or a config and the options of a
// controller-runtime client, cache, cluster or manager. The program's own functions are followed
// to such a call. For a pair in a reconciler or another callback, it is at the pairing if that is in
// the package.
//
//   - The client was built from another config. Two parameters, a parameter and a field, and loads of
//     two kubeconfigs or contexts are different configs. A mismatch on one branch is enough.
//   - The client is blank: http.DefaultClient, a literal with no transport, or a nil argument.
//   - The config's credentials, TLS settings or impersonation were changed, and the client was built
//     without that change. A manager's NewClient hook is given such a client in its options.
//   - A REST mapper or a cache reader belongs to another cluster than the config.
//   - LeaderElectionConfig is set on controller-runtime v0.15.0 to v0.16.1, whose manager pairs it
//     with the main config's client.
//
// # Not reported
//
//   - Copies that differ only in host, API path, content type, rate limits, warning handler, user
//     agent or timeout.
//   - Two reads of one field, two calls of one loader with the same arguments, and loaders that take
//     no arguments.
//   - A config and a client from the accessors of one manager or cluster.
//   - A config and a client that are both parameters. The callers are checked instead.
//   - Pairs that are chosen together on each branch, and clients that are rebuilt after a change.
//   - A blank client beside a config literal that has no TLS settings or credentials, or beside a
//     config made from an http:// address.
//   - A blank client on one branch, where another branch builds the client from this config.
//   - Clients that one statement builds for several configs, this one among them, as in a cache by cluster.
//   - A nil HTTPClient in options, which asks the library to build one.
//   - A copy with another identity that shares the mapper or the cache of its original: those need
//     only the same cluster.
//
// # Limits
//
// A manager and a config that are two parameters are often the same cluster, so a part of the one
// beside the other is judged where a caller knows both. Its HTTP client is also judged in an unexported
// function of a library that nothing calls. Two kubeconfigs that are
// parsed from bytes, or whose paths are computed, are not told apart. Nor are two
// branches that each pair one config with the other's client. A config that a functional option
// supplies is judged only where the option is passed. The mapper that a client's RESTMapper method
// returns is not followed, nor is a config under a constant key in a map that is also filled under computed keys.
package clientmismatch
