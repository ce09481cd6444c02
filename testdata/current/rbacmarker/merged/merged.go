// Package merged has markers with no group. controller-gen merges one into an earlier marker for the same core resource.
package merged

// +kubebuilder:rbac:groups="",resources=services,verbs=get
// +kubebuilder:rbac:groups=,resources=services,verbs=list

/* want "names no group" */ // +kubebuilder:rbac:groups=,resources=pods,verbs=list
