package proofs

import (
	"github.com/kubevet/kubevet/proofs/internal/testbed"
	"github.com/kubevet/kubevet/proofs/rbacmarker/buggy"
	"github.com/kubevet/kubevet/proofs/rbacmarker/fixed"
)

// The server takes a role with a misspelt resource, and the role grants nothing.
var rbacMarker = proof{
	rule:    "rbacmarker",
	buggy:   buggy.Run,
	fixed:   fixed.Run,
	symptom: forbidden,
	run: func(s *testbed.Scene, isBuggy bool) {
		if isBuggy {
			s.Start(s.AsHolderOf(coreRule("configmap", "create"))).Prints(forbidden)
		} else {
			s.Start(s.AsHolderOf(coreRule("configmaps", "create"))).Succeeds()
		}
	},
}
