package proofs

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/proofs/cachemutation/buggy"
	"github.com/kubevet/kubevet/proofs/cachemutation/fixed"
	"github.com/kubevet/kubevet/proofs/internal/testbed"
)

// After a write fails, the cache says that it was made.
var cacheMutation = proof{
	rule:  "cachemutation",
	buggy: buggy.Run,
	fixed: fixed.Run,
	run: func(s *testbed.Scene, isBuggy bool) {
		settings := &corev1.ConfigMap{ObjectMeta: s.Named("settings"), Data: map[string]string{"marked": "no"}}
		s.Create(settings)
		s.Start().Succeeds()
		if !s.Exists(settings) || (settings.Data["marked"] == "no") != isBuggy {
			s.Errorf("the server has %v", settings.Data)
		}
	},
}
