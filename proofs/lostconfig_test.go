package proofs

import (
	"github.com/kubevet/kubevet/proofs/internal/testbed"
	"github.com/kubevet/kubevet/proofs/lostconfig/buggy"
	"github.com/kubevet/kubevet/proofs/lostconfig/fixed"
)

const lostConfigSymptom = "client-side throttling"

// Requests queue at the default rate limit.
var lostConfig = proof{
	rule:    "lostconfig",
	buggy:   buggy.Run,
	fixed:   fixed.Run,
	symptom: lostConfigSymptom,
	run: func(s *testbed.Scene, isBuggy bool) {
		program := s.Start()
		if isBuggy {
			program.Prints(lostConfigSymptom)
			return
		}
		program.Succeeds()
		program.HasNotPrinted(lostConfigSymptom)
	},
}
