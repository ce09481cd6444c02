package proofs

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/proofs/internal/testbed"
	"github.com/kubevet/kubevet/proofs/tombstone/buggy"
	"github.com/kubevet/kubevet/proofs/tombstone/fixed"
)

// A delete that the watch has missed ends the process.
var tombstone = proof{
	rule:    "tombstone",
	buggy:   buggy.Run,
	fixed:   fixed.Run,
	symptom: "interface conversion",
	run: func(s *testbed.Scene, isBuggy bool) {
		s.Create(&corev1.ConfigMap{ObjectMeta: s.Named("settings")})
		operator := s.Start("KUBE_FEATURE_WatchListClient=false") // so that the first list comes before the first watch
		if isBuggy {
			operator.Prints("interface conversion")
			return
		}
		operator.Prints("forgot settings")
	},
}
