package proofs

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/proofs/internal/testbed"
	"github.com/kubevet/kubevet/proofs/neversetup/buggy"
	"github.com/kubevet/kubevet/proofs/neversetup/fixed"
)

// The manager runs with no error, and no Secret is reconciled.
var neverSetUp = proof{
	rule:  "neverstarted",
	shape: "neversetup",
	buggy: buggy.Run,
	fixed: fixed.Run,
	run: func(s *testbed.Scene, isBuggy bool) {
		s.Create(&corev1.Secret{ObjectMeta: s.Named("login")})
		s.Create(&corev1.ConfigMap{ObjectMeta: s.Named("first")})
		program := s.Start()
		program.Prints("reconciled the ConfigMap first")
		if !isBuggy {
			program.Prints("reconciled the Secret login")
			return
		}
		s.Create(&corev1.ConfigMap{ObjectMeta: s.Named("later")})
		program.Prints("reconciled the ConfigMap later")
		program.HasNotPrinted("reconciled the Secret")
	},
}
