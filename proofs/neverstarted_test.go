package proofs

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/proofs/internal/testbed"
	"github.com/kubevet/kubevet/proofs/neverstarted/buggy"
	"github.com/kubevet/kubevet/proofs/neverstarted/fixed"
)

const neverStartedSymptom = "not found"

// A lister cannot find an object that exists.
var neverStarted = proof{
	rule:    "neverstarted",
	buggy:   buggy.Run,
	fixed:   fixed.Run,
	symptom: neverStartedSymptom,
	run: func(s *testbed.Scene, isBuggy bool) {
		s.Create(&corev1.ConfigMap{ObjectMeta: s.Named("settings"), Data: map[string]string{"mode": "strict"}})
		program := s.Start()
		if isBuggy {
			program.Prints(`configmap "settings" ` + neverStartedSymptom)
			return
		}
		program.Prints("mode: strict")
		program.Succeeds()
	},
}
