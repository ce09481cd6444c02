package proofs

import (
	"strings"

	"github.com/kubevet/kubevet/proofs/internal/testbed"
	"github.com/kubevet/kubevet/proofs/leasenamespace/buggy"
	"github.com/kubevet/kubevet/proofs/leasenamespace/fixed"
)

const leaseNamespaceSymptom = `cannot get resource "leases" in API group "coordination.k8s.io" in the namespace "kube-system"`

// An operator with rights in its own namespace only is never elected.
var leaseNamespace = proof{
	rule:    "leasenamespace",
	buggy:   buggy.Run,
	fixed:   fixed.Run,
	symptom: leaseNamespaceSymptom,
	run: func(s *testbed.Scene, isBuggy bool) {
		operator := s.Start(s.AsOperator())
		if isBuggy {
			// The log quotes the error.
			operator.Prints(strings.ReplaceAll(leaseNamespaceSymptom, `"`, `\"`))
			operator.HasNotPrinted("working as the leader")
			return
		}
		operator.Prints("working as the leader")
		operator.HasNotPrinted("forbidden")
	},
}
