package proofs

import (
	"github.com/kubevet/kubevet/proofs/internal/testbed"
	"github.com/kubevet/kubevet/proofs/rbacunused/buggy"
	"github.com/kubevet/kubevet/proofs/rbacunused/fixed"
	rbacv1 "k8s.io/api/rbac/v1"
)

// The program works either way, but whoever has the buggy one's token can do more.
var rbacUnused = proof{
	rule:  "rbacunused",
	buggy: buggy.Run,
	fixed: fixed.Run,
	run: func(s *testbed.Scene, isBuggy bool) {
		rules := []rbacv1.PolicyRule{coreRule("configmaps", "create")}
		if isBuggy {
			rules = append(rules, coreRule("secrets", "create"))
		}
		s.Start(s.AsHolderOf(rules...)).Succeeds()
		if allowed := s.OperatorMay(s.Namespace, coreRule("secrets", "create")); allowed != isBuggy {
			s.Errorf("whether the token may create Secrets is %t", allowed)
		}
	},
}
