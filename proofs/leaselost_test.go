package proofs

import (
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/kubevet/kubevet/proofs/internal/testbed"
	"github.com/kubevet/kubevet/proofs/leaselost/buggy"
	"github.com/kubevet/kubevet/proofs/leaselost/fixed"
)

const leaseLostSymptom = "Failed to renew lease"

// A replica goes on writing while another holds the lease.
var leaseLost = proof{
	rule:    "leaselost",
	buggy:   buggy.Run,
	fixed:   fixed.Run,
	symptom: leaseLostSymptom,
	run: func(s *testbed.Scene, isBuggy bool) {
		writes := func() int {
			var records corev1.ConfigMapList
			s.Must(s.Client.List(s.Context(), &records, client.InNamespace(s.Namespace)))
			return len(records.Items)
		}
		leader := s.Start()
		s.Until("the leader works", func() bool { return writes() > 0 })

		takeOver := `{"spec": {"holderIdentity": "replica-2", "leaseDurationSeconds": 3600}}`
		lease := &coordinationv1.Lease{ObjectMeta: s.Named("operator")}
		s.Must(s.Client.Patch(s.Context(), lease, client.RawPatch(types.MergePatchType, []byte(takeOver))))
		leader.Prints(leaseLostSymptom)
		leader.Prints("stopped leading")
		if !isBuggy {
			leader.Succeeds()
			return
		}
		before := writes()
		s.Until("the former leader has written five more times", func() bool { return writes() >= before+5 })
		if !s.Exists(lease) || *lease.Spec.HolderIdentity != "replica-2" {
			s.Errorf("the lease is not the other replica's: %+v", lease.Spec)
		}
	},
}
