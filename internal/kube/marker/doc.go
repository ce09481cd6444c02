// Package marker reads +kubebuilder:rbac comments as controller-gen does: which of them it reads, and what rule it makes of each.
// It reads the paths and resources of +kubebuilder:webhook comments too.
//
// It keeps controller-gen's oddities, because the role that a cluster gets is the one that controller-gen wrote.
package marker
