package proofs

import (
	"bytes"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/proofs/internal/testbed"
	"github.com/kubevet/kubevet/proofs/sharedowner/buggy"
	"github.com/kubevet/kubevet/proofs/sharedowner/fixed"
)

// Deleting one Pod replaces the key that the others use.
var sharedOwner = proof{
	rule:  "sharedowner",
	buggy: buggy.Run,
	fixed: fixed.Run,
	run: func(s *testbed.Scene, isBuggy bool) {
		s.Account("app")
		operator := s.Start()
		first := s.Pod("first", "app")
		operator.Prints("first has a key")
		s.Pod("second", "app")
		operator.Prints("second has a key")
		original := &corev1.Secret{ObjectMeta: s.Named("app-key")}
		if !s.Exists(original) {
			s.Fatal("there is no key")
		}

		s.Delete(first)
		s.Collect()
		current := &corev1.Secret{ObjectMeta: s.Named("app-key")}
		if isBuggy {
			s.Until("the key is collected", func() bool { return !s.Exists(current) })
		}
		s.Pod("third", "app")
		operator.Prints("third has a key")
		if !s.Exists(current) {
			s.Fatal("there is no key")
		}
		if changed := !bytes.Equal(original.Data["key"], current.Data["key"]); changed != isBuggy {
			s.Errorf("the key changed while the second Pod held it: %t, want %t", changed, isBuggy)
		}
	},
}
