package proofs

import (
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/proofs/internal/testbed"
	"github.com/kubevet/kubevet/proofs/ownerscope/buggy"
	"github.com/kubevet/kubevet/proofs/ownerscope/fixed"
)

const ownerScopeSymptom = "OwnerRefInvalidNamespace"

// A grant of rights outlives the account that owns it.
var ownerScope = proof{
	rule:    "ownerscope",
	buggy:   buggy.Run,
	fixed:   fixed.Run,
	symptom: ownerScopeSymptom,
	run: func(s *testbed.Scene, isBuggy bool) {
		account := s.Account("app")
		s.Start().Succeeds()
		s.Collect()
		name := s.Namespace + "-view"
		if !isBuggy {
			binding := &rbacv1.RoleBinding{ObjectMeta: s.Named(name)}
			if !s.Exists(binding) {
				s.Fatal("the binding went before its owner")
			}
			s.Delete(account)
			s.Until("the binding is collected", func() bool { return !s.Exists(binding) })
			return
		}
		// The event also shows that the collector knows of the binding.
		s.Log(s.Event(name, ownerScopeSymptom).Message)
		s.Delete(account)
		s.Collect()
		if !s.Exists(&rbacv1.ClusterRoleBinding{ObjectMeta: metav1.ObjectMeta{Name: name}}) {
			s.Error("the binding was collected")
		}
	},
}
