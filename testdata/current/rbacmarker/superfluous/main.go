// This binary has misnamed resources. Only those that leave a right out are reported.
package main

// +kubebuilder:rbac:groups="",resources=jobs,verbs=get;list
// +kubebuilder:rbac:groups=batch,resources=jobs,verbs=get;list;watch
// +kubebuilder:rbac:groups="",resources=service;services,verbs=get

/* want `"cronjobs", which the group "" does not have` */ // +kubebuilder:rbac:groups="",resources=cronjobs,verbs=get;delete
// +kubebuilder:rbac:groups=batch,resources=cronjobs,verbs=get

/* want `write "configmaps"` */ // +kubebuilder:rbac:groups="",resources=configmap,verbs=get
// +kubebuilder:rbac:groups="",resources=configmaps,verbs=get,namespace=system

/* want `write "limitranges"` */ // +kubebuilder:rbac:groups="",resources=limitrange;service,verbs=get

func main() {}
