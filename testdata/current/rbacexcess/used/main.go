// Each dangerous right is needed under some condition, adds nothing to one that is, or is for admission to check.
package main

import (
	"context"
	"flag"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
)

// +kubebuilder:rbac:groups="",resources=secrets,verbs=get;list;watch
// +kubebuilder:rbac:groups="",resources=pods,verbs=create;delete
// +kubebuilder:rbac:groups="",resources=nodes,verbs=update;patch
// +kubebuilder:rbac:groups=route.openshift.io,resources=routes/custom-host,verbs=*

func main() {
	probes := flag.Bool("probe", false, "")
	flag.Parse()
	ctx := context.Background()
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	_ = mgr.GetClient().List(ctx, &corev1.SecretList{})
	if *probes {
		_ = mgr.GetClient().Create(ctx, &corev1.Pod{})
	}
	if err := mgr.GetClient().Update(ctx, &corev1.Node{}); apierrors.IsForbidden(err) {
		println("nodes stay as they are")
	}
	_ = mgr.Start(ctx)
}
