package proofs

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/proofs/internal/testbed"
	"github.com/kubevet/kubevet/proofs/nildependency/buggy"
	"github.com/kubevet/kubevet/proofs/nildependency/fixed"
)

const nilDependencySymptom = "invalid memory address or nil pointer dereference"

// The manager starts, and every reconcile panics.
var nilDependency = proof{
	rule:    "nildependency",
	buggy:   buggy.Run,
	fixed:   fixed.Run,
	symptom: nilDependencySymptom,
	run: func(s *testbed.Scene, isBuggy bool) {
		s.Create(&corev1.ConfigMap{ObjectMeta: s.Named("settings")})
		operator := s.Start()
		if isBuggy {
			operator.Prints("panic: runtime error: " + nilDependencySymptom + " [recovered]")
			return
		}
		s.Event("settings", "Applied")
		operator.HasNotPrinted("panic")
	},
}
