package proofs

import (
	"github.com/kubevet/kubevet/proofs/internal/testbed"
	"github.com/kubevet/kubevet/proofs/leaseconfig/buggy"
	"github.com/kubevet/kubevet/proofs/leaseconfig/fixed"
)

// Two replicas lead at once.
var leaseConfig = proof{
	rule:  "leaseconfig",
	buggy: buggy.Run,
	fixed: fixed.Run,
	run: func(s *testbed.Scene, isBuggy bool) {
		first := s.Start()
		first.Prints("working as the leader")
		second := s.Start("POD_NAME=replica-2")
		if isBuggy {
			second.Prints("working as the leader")
			first.HasNotPrinted("stopped leading")
			return
		}
		second.Prints("the leader is replica-1")
		second.HasNotPrinted("working as the leader")
	},
}
