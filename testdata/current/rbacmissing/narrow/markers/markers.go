// Package markers has the grants of the program above it.
package markers

// +kubebuilder:rbac:groups=apps,resources=deployments;statefulsets,verbs=list;watch
// +kubebuilder:rbac:groups=apps,resources=deployments/status;statefulsets/status,verbs=patch
// +kubebuilder:rbac:groups="",resources=pods;secrets;services,verbs=get;create
