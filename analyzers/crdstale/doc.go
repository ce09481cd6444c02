// Package crdstale reports a CRD that is shipped without a field of its Go type, or without the status subresource that the code writes.
//
// A chart or a bundle holds a copy of the generated CRD, and the copy falls behind the type. The API
// server drops each field that the schema does not declare. The command compares each CRD of each
// install with the type of that group, version and kind. Only the command reads manifests, so only it
// reports this rule.
//
// # Symptom
//
// A setting has no effect, or a field of the status is always empty. The write succeeds, and a Go
// client only logs the server's warning: "unknown field". A write of a status that the CRD does not
// offer fails with NotFound, although the object exists.
//
// # Example
//
// The type has a new field:
//
//	type ShopSpec struct {
//		Owner    string `json:"owner"`
//		Replicas int32  `json:"replicas"`
//	}
//
// The chart's CRD does not. Copy the generated one again:
//
//	properties:
//	  owner: {type: string}
//
// # Reported
//
// Each version of a CRD in each file gets one finding, at the first field that it lacks. The message
// has the topmost paths that are dropped, and names a copy that is up to date if there is one.
//
//   - A field, or the keys of a map, that the server would prune. This is an error if code of a binary
//     that is not generated names the field, and else a warning. It is a warning too where each
//     install with that file runs an image with a version, since that may lack the field as well.
//   - A write of the status, where that version has no status subresource. This is an error, at the call.
//
// A directive on a field silences that field alone.
//
// # Not reported
//
//   - The fields inside another module's type, such as a Container. They trail each upgrade of Kubernetes.
//   - What lies under x-kubernetes-preserve-unknown-fields, down to the next property that is declared.
//   - A field that is tagged "-" or marked Schemaless, an empty struct, and the inside of a type with
//     its own MarshalJSON.
//   - A write of the status after whose failure its function or a caller may write the whole object. kubevet -v names it.
//   - A map whose schema lists some keys.
//   - A field that a patch of a kustomization takes out of the schema, in any copy.
//   - A version that is not served, and a CRD of apiextensions.k8s.io/v1beta1.
//   - The CRDs of tests, samples, past releases and marketplaces.
//
// # Limits
//
// The files do not show that a release generates one of them anew. List such a file under "rebuilt"
// in .kubevet.yaml. A type is known by its package's GroupVersion or +groupName, and -v names each CRD
// that has no type. Types and validations are not compared, since the server refuses those aloud.
package crdstale
