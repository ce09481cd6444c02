// Package rbacmarker has markers that grant nothing, and their twins.
//
// +kubebuilder:rbac:groups="",resources=pods,verbs=get
package rbacmarker

// +kubebuilder:rbac:groups="",resources=pods;pods/log,verbs=get;list
// +kubebuilder:rbac:groups=core;apps,resources=limitranges;deployments,verbs=*
// +kubebuilder:rbac:groups=example.com,resources=widget,verbs=polish
// +kubebuilder:rbac:groups=rbac.authorization.k8s.io,resources=roles,verbs=bind;escalate
// +kubebuilder:rbac:urls=/metrics,verbs=get

func Detached() {}

/* want "in the doc comment of a declaration" */ // +kubebuilder:rbac:groups="",resources=pods,verbs=get
// +kubebuilder:rbac:groups="",resources=secrets,verbs=get
func Documented() {
	/* want "inside a function" */ // +kubebuilder:rbac:groups="",resources=pods,verbs=get
}

type Reconciler struct {
	/* want "in the doc comment of a field" */ // +kubebuilder:rbac:groups="",resources=pods,verbs=get
	Name string
}

/* want `write "configmaps"` */ // +kubebuilder:rbac:groups="",resources=configmap,verbs=get

/* want `"pvcs", which the group "" does not have` */ // +kubebuilder:rbac:groups="",resources=pvcs,verbs=get

/* want `"statefulsets", which the group "" does not have` */ // +kubebuilder:rbac:groups="",resources=statefulsets,verbs=get

/* want `the verb "read"` */ // +kubebuilder:rbac:groups=apps,resources=deployments,verbs=read

/* want "lists are written with semicolons" */ // +kubebuilder:rbac:groups=apps,resources=deployments,verbs=get,list
