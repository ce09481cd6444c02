package proofs

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/proofs/internal/testbed"
	"github.com/kubevet/kubevet/proofs/triggerchan/buggy"
	"github.com/kubevet/kubevet/proofs/triggerchan/fixed"
)

const triggerChanSymptom = "Starting workers"

// A controller starts, logs no error, and never reconciles.
var triggerChan = proof{
	rule:    "triggerchan",
	buggy:   buggy.Run,
	fixed:   fixed.Run,
	symptom: triggerChanSymptom,
	run: func(s *testbed.Scene, isBuggy bool) {
		operator := s.Start()
		operator.Prints(triggerChanSymptom + `" controller="proxy"`)
		// The channels have no buffer, so each change that dns handles is handed to all before the next one starts.
		for _, name := range []string{"first", "second", "third"} {
			s.Create(&corev1.ConfigMap{ObjectMeta: s.Named(name)})
			operator.Prints("dns reconciled " + name)
			if !isBuggy {
				operator.Prints("proxy reconciled " + name)
			}
		}
		if isBuggy {
			operator.HasNotPrinted("proxy reconciled")
		}
	},
}
