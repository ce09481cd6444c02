package proofs

import (
	"github.com/kubevet/kubevet/proofs/internal/testbed"
	"github.com/kubevet/kubevet/proofs/sharedconfig/buggy"
	"github.com/kubevet/kubevet/proofs/sharedconfig/fixed"
)

const sharedConfigSymptom = "is forbidden: User"

// The controller's own request arrives as a tenant, and is forbidden.
var sharedConfig = proof{
	rule:    "sharedconfig",
	buggy:   buggy.Run,
	fixed:   fixed.Run,
	symptom: sharedConfigSymptom,
	run: func(s *testbed.Scene, isBuggy bool) {
		program := s.Start()
		if isBuggy {
			program.Prints("secrets " + sharedConfigSymptom + ` "tenant" cannot list`)
			return
		}
		program.Prints("secrets: 0")
		program.Succeeds()
	},
}
