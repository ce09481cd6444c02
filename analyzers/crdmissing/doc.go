// Package crdmissing reports a kind of the project that a binary watches, and whose CRD an install leaves out.
//
// A new kind gets its controller and its generated CRD, and nobody adds the file to the kustomization
// or the chart. The command compares the watches of each container with the CRDs of its install.
// Only the command reads manifests, so only it reports this rule.
//
// # Symptom
//
// The log says "no matches for kind" every ten seconds. After two minutes the manager stops with
// "timed out waiting for cache to be synced", and all its other controllers stop with it.
//
// # Example
//
// The binary watches Shop and Till, and config/crd/kustomization.yaml lists one:
//
//	resources:
//	- bases/shop.example_shops.yaml
//
// Add the other:
//
//	resources:
//	- bases/shop.example_shops.yaml
//	- bases/shop.example_tills.yaml
//
// # Reported
//
// The finding is an error, at the For, Owns, Watches, index or informer. The install ships other CRDs
// of the project, the container's arguments and environment lead to the watch, and one of these holds:
//
//   - The install has no CRD for the kind.
//   - Its CRD does not serve the version that is watched.
//
// A chart, or a directory named crd or crds, that has CRDs and no workload is compared
// with each binary that reconciles one of its kinds: as an install with no CRDs runs that binary, or
// else under its defaults.
//
// # Not reported
//
//   - An install with none of the project's CRDs, or with a dependency that is not in the checkout.
//   - A kind that another install ships, if the two have no kind in common, as with a chart of CRDs.
//   - A kind that an OLM bundle requires of another.
//   - A watch that a flag, a gate or the subcommand turns off, or that lies behind discovery or any
//     other test of data.
//   - An install with a binary that creates CRDs, or with a container that runs kubectl apply or create.
//   - A kind of a group that the install has no CRD of, unless the binary reconciles it and the
//     repository has its CRD. An aggregated server, or another project, may serve it.
//
// # Limits
//
// A chart is judged with its default values. An install with a CRD that is listed under "rebuilt" in
// .kubevet.yaml is not judged. None is while an install with only CRDs is unchecked.
package crdmissing
