package proofs

import (
	"github.com/kubevet/kubevet/proofs/clientmismatch/buggy"
	"github.com/kubevet/kubevet/proofs/clientmismatch/fixed"
	"github.com/kubevet/kubevet/proofs/internal/testbed"
)

const clientMismatchSymptom = "x509: certificate signed by unknown authority"

// An event for a second cluster is refused, since the client does not trust its CA.
var clientMismatch = proof{
	rule:    "clientmismatch",
	buggy:   buggy.Run,
	fixed:   fixed.Run,
	symptom: clientMismatchSymptom,
	run: func(s *testbed.Scene, isBuggy bool) {
		workload := s.Workload()
		agent := s.Start("WORKLOAD_KUBECONFIG=" + workload.Kubeconfig)
		if !isBuggy {
			workload.Event("replica-1", "Connected")
			agent.HasNotPrinted("x509")
			return
		}
		agent.Prints(clientMismatchSymptom)
		if events := workload.Events("replica-1", "Connected"); len(events) > 0 {
			s.Errorf("the event arrived: %v", events)
		}
	},
}
