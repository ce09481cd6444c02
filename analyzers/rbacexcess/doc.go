// Package rbacexcess reports a role that grants dangerous rights which no request needs.
//
// Scaffolds grant every verb, and code that goes away leaves its rules behind. The rule compares a
// role with all that its holders may ask for, under any flag, variable or feature gate. It judges
// the RBAC markers of a binary, and with the command also each role that an install binds to the
// binary's service account. "kubevet rbac -compare" shows the verdict on every right, and
// "kubevet rbac -write" removes the spare ones.
//
// # Symptom
//
// None, until the operator's token is stolen. The thief can then do what the operator never did.
//
// # Example
//
// The controller only watches and deletes pods, but its token can start one as any service account:
//
//	// +kubebuilder:rbac:groups="",resources=pods,verbs=get;list;watch;create;update;patch;delete
//
// Grant what it asks for:
//
//	// +kubebuilder:rbac:groups="",resources=pods,verbs=list;watch;delete
//
// # Reported
//
// A role gets one warning, at a marker or at the role's manifest. Roles with the same rules share it.
// It lists the spare rights of these sorts, and says what each allows:
//
//   - A wildcard for verbs, resources or groups.
//   - Reading Secrets.
//   - Creating pods, workloads or service account tokens.
//   - exec, attach, ephemeral containers and nodes/proxy.
//   - escalate, bind and impersonate.
//   - Writing roles, bindings, webhook configurations or nodes.
//   - Any right that is granted in all namespaces and needed in one, other than for events.
//
// A verb that adds nothing to a needed one, as get does to list on Secrets, is not among them. The
// option all reports every spare verb.
//
// # Not reported
//
// A right is spare only if nothing could use it. Where one of these keeps a dangerous right, the
// command says so:
//
//   - A request under any condition, also one that is only possible or goes to another cluster.
//   - An unresolved request with that verb, or an analysis that reached its bound.
//   - A role that the code creates or binds, since the account must hold all that it grants.
//   - Code that starts another program, reads its token, or runs pods as what may be its own account.
//   - A marker in a package with a reconciler that the binary does not run.
//   - What only admission checks, such as use, approve, finalizers and routes/custom-host; and URLs.
//   - With the command: another binary that has the same markers; another container with the same
//     account, or another subject of the role, also in a chart's optional parts or a file beside the
//     install; and aggregation into a
//     role of the cluster's. Of other projects' containers, only kube-rbac-proxy's needs are known.
//   - What the option keep names.
//
// # Limits
//
// Only the command sees other binaries and installs. In go vet, golangci-lint and gopls, a marker
// that serves another binary of the same account looks spare: name it in the option keep, or put a
// directive above func main. A directive does not silence a finding in a manifest.
//
// Use keep too for code behind other build tags, and for a right that a third party's webhook or
// another user of the account's token needs.
package rbacexcess
