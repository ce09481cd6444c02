package proofs

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/proofs/internal/testbed"
	"github.com/kubevet/kubevet/proofs/tokenfile/buggy"
	"github.com/kubevet/kubevet/proofs/tokenfile/fixed"
)

// A tenant's request arrives as the controller, and reads a Secret that the tenant may not.
var tokenFile = proof{
	rule:  "tokenfile",
	buggy: buggy.Run,
	fixed: fixed.Run,
	run: func(s *testbed.Scene, isBuggy bool) {
		s.Create(&corev1.Secret{ObjectMeta: s.Named("private"), StringData: map[string]string{"password": "swordfish"}})
		program := s.Start(s.AsOperator(), "TENANT_TOKEN="+s.Token(s.Account("tenant")))
		if isBuggy {
			program.Prints("authenticated as " + s.User("operator"))
			program.Prints(`the tenant reads "swordfish"`)
			return
		}
		program.Prints("authenticated as " + s.User("tenant"))
		program.Prints(`secrets "private" is forbidden`)
	},
}
