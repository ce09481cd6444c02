package proofs

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/proofs/finalizerkept/buggy"
	"github.com/kubevet/kubevet/proofs/finalizerkept/fixed"
	"github.com/kubevet/kubevet/proofs/internal/testbed"
)

// A ConfigMap outlives its deletion.
var finalizerKept = proof{
	rule:  "finalizerkept",
	buggy: buggy.Run,
	fixed: fixed.Run,
	run: func(s *testbed.Scene, isBuggy bool) {
		settings := &corev1.ConfigMap{ObjectMeta: s.Named("settings")}
		s.Create(settings)
		program := s.Start()
		s.Until("it has the finalizer", func() bool { return s.Exists(settings) && len(settings.Finalizers) > 0 })
		s.Must(s.Client.Delete(s.Context(), settings))
		program.Prints("cleaned up after settings")
		if isThere := s.Exists(settings); isThere != isBuggy {
			s.Errorf("the ConfigMap is there: %t", isThere)
		}
	},
}
