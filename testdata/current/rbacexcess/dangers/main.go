// The markers grant one right of each dangerous sort, and the binary only lists pods.
package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
)

// +kubebuilder:rbac:groups="",resources=pods,verbs=get;list;watch;update

/* want `needs: patch on nodes, which .* steer pods .*; get on nodes/proxy, which .* kubelet; create on pods and batch jobs, which .* another account; create on pods/exec, which .*; get on secrets, which .*; impersonate on serviceaccounts, which .*; create on serviceaccounts/token, which .*; update on admissionregistration.k8s.io mutatingwebhookconfigurations, which .*; \* on apps deployments, which .* wildcard .*; create on rbac.authorization.k8s.io clusterroles, which .*; escalate on rbac.authorization.k8s.io clusterroles, which .* any right; cut it` */ // +kubebuilder:rbac:groups="",resources=pods;pods/exec;serviceaccounts/token,verbs=create
// +kubebuilder:rbac:groups=batch,resources=jobs,verbs=create
// +kubebuilder:rbac:groups="",resources=secrets;nodes/proxy,verbs=get
// +kubebuilder:rbac:groups="",resources=nodes,verbs=patch
// +kubebuilder:rbac:groups="",resources=serviceaccounts,verbs=impersonate
// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=*
// +kubebuilder:rbac:groups=rbac.authorization.k8s.io,resources=clusterroles,verbs=create;escalate
// +kubebuilder:rbac:groups=admissionregistration.k8s.io,resources=mutatingwebhookconfigurations,verbs=update

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	_ = mgr.GetClient().List(context.Background(), &corev1.PodList{})
	_ = mgr.Start(context.Background())
}
