// controller-gen merges a marker with no group into an earlier marker for the same core resource.
package main

// +kubebuilder:rbac:groups="",resources=services,verbs=get
// +kubebuilder:rbac:groups=,resources=services,verbs=list

/* want "names no group" */ // +kubebuilder:rbac:groups=,resources=pods,verbs=list

func main() {}
