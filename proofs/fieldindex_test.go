package proofs

import (
	"github.com/kubevet/kubevet/proofs/fieldindex/buggy"
	"github.com/kubevet/kubevet/proofs/fieldindex/fixed"
	"github.com/kubevet/kubevet/proofs/internal/testbed"
)

// The server could select Pods by this field, and the cache cannot.
var fieldIndex = proof{
	rule:    "fieldindex",
	buggy:   buggy.Run,
	fixed:   fixed.Run,
	symptom: "Index with name field:",
	run: func(s *testbed.Scene, isBuggy bool) {
		s.Pod("first", s.Account("worker").Name)
		s.Pod("second", s.Account("other").Name)
		if isBuggy {
			s.Start().Prints("Index with name field:spec.serviceAccountName does not exist")
		} else {
			s.Start().Prints("pods of the account: 1")
		}
	},
}
