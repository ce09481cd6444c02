// Package probeport reports a container's probe that its manager does not answer.
//
// The port is written in the code, in a flag and in the probe, and a chart can change any one of them.
// Only the command reads manifests, so only it reports this rule.
//
// # Symptom
//
// The pod never becomes ready, or is restarted again and again. Its events say that a probe failed with
// "connection refused", or with status 404.
//
// # Example
//
// The container moves the manager's server, and the probe stays where it was:
//
//	args: [--health-probe-bind-address=:9440]
//	livenessProbe: {httpGet: {path: /healthz, port: 8081}}
//
// Make the two agree:
//
//	livenessProbe: {httpGet: {path: /healthz, port: 9440}}
//
// # Reported
//
// The finding lies where the manager is built. Its options are read under the container's arguments
// and environment.
//
//   - A probe of /healthz or /readyz, or of the names that the options give those, on another port than
//     that of HealthProbeBindAddress. That includes a manager with no such address, and one that binds it
//     to loopback, since the kubelet asks at the pod's address.
//   - A probe on that port for another path, or for an endpoint to which no check is added. /readyz is
//     served only after AddReadyzCheck, and /healthz only after AddHealthzCheck.
//
// # Not reported
//
//   - Another path on another port, such as /metrics, and a path that is added to the server of metrics
//     or of webhooks.
//   - A port that a listener of the program's own has, or that a sidecar may have. A sidecar may if it
//     names the port, or declares none.
//   - A probe with a host, one that is not by HTTP, and a container that runs no manager.
//
// # Limits
//
// A container is listed as unchecked if the address is not known, as when a configuration file gives it,
// or the ENV, ENTRYPOINT or CMD of a Dockerfile in or above the program's directory. So is one whose probe
// fails the comparison while another listener's address is not known. Probes are checked with a chart's
// default values. List others in .kubevet.yaml.
package probeport
