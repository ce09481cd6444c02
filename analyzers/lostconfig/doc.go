// Package lostconfig reports a write to a rest.Config that no client will ever see.
//
// A client reads its config once, when it is built, and each call of a loader returns a new config.
//
// # Symptom
//
// A flag such as --kube-api-qps has no effect. Requests carry the default timeout, user agent or
// identity, or the log still shows the default rate limit:
//
//	"Waited before sending request" delay="1.19s" reason="client-side throttling, not priority and fairness"
//
// # Example
//
// The manager gets a second config, freshly loaded:
//
//	cfg := ctrl.GetConfigOrDie()
//	cfg.QPS = 100
//	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
//
// Pass the one that was tuned:
//
//	cfg := ctrl.GetConfigOrDie()
//	cfg.QPS = 100
//	mgr, err := ctrl.NewManager(cfg, ctrl.Options{})
//
// # Reported
//
// The finding is at the write. Writes to one config that are lost for one reason give one finding.
//
//   - A config is tuned and never used, as when a fresh load or the original of a copy is passed instead.
//   - The write comes after the last client was built from the config.
//   - A timeout or a transport setting is written, and the config is only passed beside an HTTP client
//     that was built without it.
//   - Rate limits are written through mgr.GetConfig() in the function that made the manager, and
//     that function builds no client afterwards. The manager works on a private copy and never sees
//     them. This is a warning, since a client built elsewhere from mgr.GetConfig() does.
//
// # Not reported
//
//   - A client is built from the config later, or the field is read later.
//   - The config is a parameter, is returned or stored, or is passed to code that kubevet cannot see.
//   - The write puts back the value that the field had at first, or sets the default user agent.
//   - A token, password or key is wiped, or credentials are masked in a config that is then printed.
//   - A library keeps the config and reads that field later, as cache.New does with rate limits, and
//     as managers did before controller-runtime v0.15.1.
package lostconfig
