package proofs

import (
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/kubevet/kubevet/proofs/internal/testbed"
	"github.com/kubevet/kubevet/proofs/ownswithoutowner/buggy"
	"github.com/kubevet/kubevet/proofs/ownswithoutowner/fixed"
)

// A Secret that is deleted does not come back.
var ownsWithoutOwner = proof{
	rule:  "ownswithoutowner",
	buggy: buggy.Run,
	fixed: fixed.Run,
	run: func(s *testbed.Scene, isBuggy bool) {
		s.Start()
		secretOf := func(name string) *corev1.Secret { return &corev1.Secret{ObjectMeta: s.Named(name)} }
		await := func(name string) {
			s.Until("the Secret "+name+" is made", func() bool { return s.Exists(secretOf(name)) })
		}
		canary := &corev1.ConfigMap{ObjectMeta: s.Named("canary")}
		s.Create(&corev1.ConfigMap{ObjectMeta: s.Named("app")})
		s.Create(canary)
		await("app")
		await("canary")
		s.Must(s.Client.Delete(s.Context(), secretOf("app")))
		if !isBuggy {
			await("app")
			return
		}
		// The watch of Secrets has passed that delete when it wakes the canary for a Secret that it controls.
		s.Delete(secretOf("canary"))
		controlled := secretOf("controlled")
		s.Must(controllerutil.SetControllerReference(canary, controlled, s.Client.Scheme()))
		s.Create(controlled)
		if await("canary"); s.Exists(secretOf("app")) {
			s.Error("the Secret is back")
		}
	},
}
