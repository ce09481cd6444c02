package proofs

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/proofs/deadpredicate/buggy"
	"github.com/kubevet/kubevet/proofs/deadpredicate/fixed"
	"github.com/kubevet/kubevet/proofs/internal/testbed"
)

// An edit wakes nothing, though a create after it does.
var deadPredicate = proof{
	rule:  "deadpredicate",
	buggy: buggy.Run,
	fixed: fixed.Run,
	run: func(s *testbed.Scene, isBuggy bool) {
		settings := &corev1.ConfigMap{ObjectMeta: s.Named("settings"), Data: map[string]string{"state": "new"}}
		s.Create(settings)
		operator := s.Start()
		operator.Prints("saw settings new")
		settings.Data["state"] = "edited"
		s.Must(s.Client.Update(s.Context(), settings))
		s.Create(&corev1.ConfigMap{ObjectMeta: s.Named("later")})
		if operator.Prints("saw later"); isBuggy {
			operator.HasNotPrinted("saw settings edited")
			return
		}
		operator.Prints("saw settings edited")
	},
}
