package proofs

import (
	"github.com/kubevet/kubevet/proofs/internal/testbed"
	"github.com/kubevet/kubevet/proofs/schememissing/buggy"
	"github.com/kubevet/kubevet/proofs/schememissing/fixed"
	corev1 "k8s.io/api/core/v1"
)

const schemeMissingSymptom = "no kind is registered for the type"

// A write never leaves the program.
var schemeMissing = proof{
	rule:    "schememissing",
	buggy:   buggy.Run,
	fixed:   fixed.Run,
	symptom: schemeMissingSymptom,
	run: func(s *testbed.Scene, isBuggy bool) {
		if isBuggy {
			s.Start().Prints(schemeMissingSymptom)
		} else {
			s.Start().Succeeds()
		}
		if exists := s.Exists(&corev1.ConfigMap{ObjectMeta: s.Named("report")}); exists == isBuggy {
			s.Errorf("whether the report exists is %t", exists)
		}
	},
}
