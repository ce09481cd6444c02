package proofs

import (
	"github.com/kubevet/kubevet/proofs/internal/testbed"
	"github.com/kubevet/kubevet/proofs/rbacmissing/buggy"
	"github.com/kubevet/kubevet/proofs/rbacmissing/fixed"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
)

const forbidden = "is forbidden"

// coreRule is the rule that controller-gen writes for a marker of the core group.
func coreRule(resource string, verbs ...string) rbacv1.PolicyRule {
	return rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{resource}, Verbs: verbs}
}

// A cached Get waits for a list that is denied.
var rbacMissing = proof{
	rule:    "rbacmissing",
	buggy:   buggy.Run,
	fixed:   fixed.Run,
	symptom: forbidden,
	run: func(s *testbed.Scene, isBuggy bool) {
		s.Create(&corev1.ConfigMap{ObjectMeta: s.Named("settings")})
		if !isBuggy {
			s.Start(s.AsHolderOf(coreRule("configmaps", "list", "watch"))).Prints("read the settings")
			return
		}
		operator := s.Start(s.AsHolderOf(coreRule("configmaps", "get")))
		operator.Prints(forbidden)
		operator.HasNotPrinted("read the settings")
	},
}
