// Package silent mentions kube-system beside elections that do not use it.
package silent

import (
	"context"
	"encoding/json"
	"os"

	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/component-base/config/v1alpha1"
	ctrl "sigs.k8s.io/controller-runtime"
)

type settings struct{ lease, secrets string }

func (s *settings) elect() {
	_, _ = ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		LeaderElection:          true,
		LeaderElectionID:        "demo",
		LeaderElectionNamespace: s.lease,
	})
}

func OtherField() {
	s := settings{lease: os.Getenv("POD_NAMESPACE"), secrets: "kube-system"}
	s.elect()
}

func OtherInstance() string {
	theirs, ours := &settings{lease: "kube-system"}, &settings{lease: "demo"}
	ours.elect()
	return theirs.lease
}

func Comparison() {
	s := settings{lease: os.Getenv("POD_NAMESPACE")}
	if s.lease == metav1.NamespaceSystem {
		return
	}
	s.elect()
}

func Overwritten() {
	s := settings{lease: "kube-system"}
	s.lease = os.Getenv("POD_NAMESPACE")
	s.elect()
}

func (s *settings) complete() { s.lease = os.Getenv("POD_NAMESPACE") }

func OverwrittenByCallee() {
	s := settings{lease: "kube-system"}
	s.complete()
	s.elect()
}

func PlainLease(ctx context.Context, cs kubernetes.Interface) error {
	leases := cs.CoordinationV1().Leases("kube-system")
	if _, err := leases.Get(ctx, "kube-scheduler", metav1.GetOptions{}); err != nil {
		return err
	}
	heartbeat := &coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{Name: "heartbeat", Namespace: "kube-system"}}
	_, err := leases.Create(ctx, heartbeat, metav1.CreateOptions{})
	return err
}

func Rendered() ([]byte, error) {
	return json.Marshal(v1alpha1.LeaderElectionConfiguration{ResourceName: "scheduler", ResourceNamespace: "kube-system"})
}

// OwnConfig has the type that Rendered fills, and none of its values.
func OwnConfig(data []byte) {
	var own v1alpha1.LeaderElectionConfiguration
	if json.Unmarshal(data, &own) == nil {
		(&settings{lease: own.ResourceNamespace}).elect()
	}
}

func Off() {
	_, _ = ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{LeaderElection: false, LeaderElectionNamespace: "kube-system"})
}

func NeverTurnedOn() {
	_, _ = ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{LeaderElectionNamespace: "kube-system"})
}
