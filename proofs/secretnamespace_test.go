package proofs

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/proofs/internal/tenant"
	"github.com/kubevet/kubevet/proofs/internal/testbed"
	"github.com/kubevet/kubevet/proofs/secretnamespace/buggy"
	"github.com/kubevet/kubevet/proofs/secretnamespace/fixed"
)

// An App is logged in with another namespace's Secret.
var secretNamespace = proof{
	rule:  "secretnamespace",
	buggy: buggy.Run,
	fixed: fixed.Run,
	run: func(s *testbed.Scene, isBuggy bool) {
		serveApps(s)
		s.Start()
		answerTo := func(user string, home *testbed.Scene) string {
			home.Create(&corev1.Secret{ObjectMeta: home.Named("login"), StringData: map[string]string{"user": user}})
			app := &tenant.App{ObjectMeta: s.Named(user), Spec: tenant.Spec{Login: corev1.SecretReference{Namespace: home.Namespace, Name: "login"}}}
			s.Create(app)
			s.Until("the App has an answer", func() bool { return s.Exists(app) && app.Status.Message != "" })
			return app.Status.Message
		}
		if got := answerTo("self", s); got != "logged in as self" {
			s.Errorf("with its own Secret: %s", got)
		}
		want := "refused"
		if isBuggy {
			want = "logged in as neighbour"
		}
		if got := answerTo("neighbour", bed.Scene(s.T, "")); got != want {
			s.Errorf("with another namespace's Secret: %s", got)
		}
	},
}
