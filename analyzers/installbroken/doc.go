// Package installbroken reports a chart, kustomization or manifest that cannot be installed as it is written.
//
// A template loses a brace, a file is renamed and its kustomization is not, or a binding misspells
// its role. Only the command reports this rule, since go vet, golangci-lint and gopls read no manifests.
//
// # Symptom
//
// helm, kustomize or kubectl refuses the install. A binding with a misspelt role is accepted, and
// then each request of the pod "is forbidden".
//
// # Example
//
// The install has a ClusterRole named copier, and its binding says:
//
//	roleRef: {kind: ClusterRole, name: copeir}
//
// Name the role:
//
//	roleRef: {kind: ClusterRole, name: copier}
//
// # Reported
//
// The finding lies in the manifest or template.
//
//   - Bad syntax in YAML or in a template, and a Chart.yaml that helm refuses.
//   - A template that reads below a value, or includes a named template, that the chart does not have.
//   - A kustomization that is empty, or has a missing file, a misspelt key, a patch with no target, or one object twice.
//   - A binding whose role is in no install and not built in, beside a role that nothing binds and
//     that differs from it by one letter or by its kind.
//
// # Not reported
//
// These are listed as unchecked, with their cause and cure:
//
//   - A chart that asks for a value with required or fail, or renders once its empty strings are set.
//   - An install that needs a download, a plugin, or a renderer that is absent or too old.
//   - A file with placeholders, and a missing file that git ignores or that a generator reads.
//
// # Limits
//
// A kustomization beside config/default that nothing takes in, and that shows no workload or binding,
// is taken for a scaffold's unused part.
//
// A chart is rendered with its default values. An install that you name and that cannot be rendered
// gives exit code 2 instead of a finding. Manifests take no directive: use -exclude or a baseline.
package installbroken
