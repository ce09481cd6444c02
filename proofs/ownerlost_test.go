package proofs

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/proofs/internal/testbed"
	"github.com/kubevet/kubevet/proofs/ownerlost/buggy"
	"github.com/kubevet/kubevet/proofs/ownerlost/fixed"
)

// A Secret outlives its account.
var ownerLost = proof{
	rule:  "ownerlost",
	buggy: buggy.Run,
	fixed: fixed.Run,
	run: func(s *testbed.Scene, isBuggy bool) {
		account := s.Account("app")
		s.Start().Succeeds()
		s.Delete(account)
		s.Collect()
		credentials := &corev1.Secret{ObjectMeta: s.Named("credentials")}
		if !isBuggy {
			s.Until("the Secret is collected", func() bool { return !s.Exists(credentials) })
			return
		}
		if !s.Exists(credentials) || len(credentials.OwnerReferences) > 0 {
			s.Errorf("the Secret was collected, or has owners: %v", credentials.OwnerReferences)
		}
	},
}
