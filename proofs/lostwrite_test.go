package proofs

import (
	"github.com/kubevet/kubevet/proofs/internal/testbed"
	"github.com/kubevet/kubevet/proofs/lostwrite/buggy"
	"github.com/kubevet/kubevet/proofs/lostwrite/fixed"
)

// The write succeeds, and stores nothing.
var lostWrite = proof{
	rule:  "lostwrite",
	buggy: buggy.Run,
	fixed: fixed.Run,
	run: func(s *testbed.Scene, isBuggy bool) {
		app := s.Pod("app", "app")
		s.Start().Succeeds()
		if !s.Exists(app) || (app.Status.Message == "") != isBuggy {
			s.Errorf("the server has the message %q", app.Status.Message)
		}
	},
}
