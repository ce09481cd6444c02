package proofs

import (
	"os"

	"github.com/kubevet/kubevet/internal/manifest"
	"github.com/kubevet/kubevet/proofs/internal/elected"
	"github.com/kubevet/kubevet/proofs/internal/testbed"
	rbacv1 "k8s.io/api/rbac/v1"
)

// The container's argument puts the lease where the Role is not.
var rbacDenied = installProof("rbacdenied", forbidden)

// The container's argument is no flag of the program.
var unknownFlag = installProof("unknownflag", "flag provided but not defined")

// The binding misspells its Role. The server accepts it, and it grants nothing.
var installBroken = installProof("installbroken", forbidden)

// installProof runs one program with the arguments, the Role and the binding of each install.yaml.
func installProof(rule, symptom string) proof {
	return proof{rule: rule, buggy: elected.Run, fixed: elected.Run, symptom: symptom, run: func(s *testbed.Scene, isBuggy bool) {
		data, err := os.ReadFile(rule + map[bool]string{true: "/buggy", false: "/fixed"}[isBuggy] + "/install.yaml")
		s.Must(err)
		objects, err := manifest.Decode(data)
		s.Must(err)
		workload, role, binding := objects[0], objects[1], objects[2]
		var rules []rbacv1.PolicyRule
		for _, r := range role.Rules {
			rules = append(rules, rbacv1.PolicyRule{APIGroups: r.Groups, Resources: r.Resources, Verbs: r.Verbs})
		}
		s.GrantAs(binding.RoleRef.Name, rules)
		operator := s.StartWith(workload.Pod().Containers[0].Process(s.Namespace).Line, s.AsGranted())
		if isBuggy {
			operator.Prints(symptom)
			operator.HasNotPrinted("working as the leader")
			return
		}
		operator.Prints("working as the leader")
	}}
}
