package proofs

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/proofs/internal/testbed"
	"github.com/kubevet/kubevet/proofs/ownerkind/buggy"
	"github.com/kubevet/kubevet/proofs/ownerkind/fixed"
)

// The garbage collector deletes a Secret whose owner is alive.
var ownerKind = proof{
	rule:  "ownerkind",
	buggy: buggy.Run,
	fixed: fixed.Run,
	run: func(s *testbed.Scene, isBuggy bool) {
		account := s.Account("app")
		s.Start().Succeeds()
		s.Collect()
		credentials := &corev1.Secret{ObjectMeta: s.Named("credentials")}
		if isBuggy {
			s.Until("the Secret is collected", func() bool { return !s.Exists(credentials) })
		} else if !s.Exists(credentials) {
			s.Error("the Secret was collected")
		}
		if !s.Exists(account) {
			s.Error("the owner is gone")
		}
	},
}
