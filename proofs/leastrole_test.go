package proofs

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/kubevet/kubevet/proofs/internal/testbed"
	rbacv1 "k8s.io/api/rbac/v1"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
)

// printedRoles returns the rules of the ClusterRole, and of the Role, that "kubevet rbac" prints for the program.
func printedRoles(t *testing.T) map[string][]rbacv1.PolicyRule {
	output, err := kubevet("rbac", "./leastrole/cmd")
	if err != nil || bytes.Contains(output, []byte("UNRESOLVED")) {
		t.Fatalf("%v\n%s", err, output)
	}
	roles := map[string][]rbacv1.PolicyRule{}
	for document := range strings.SplitSeq(strings.TrimSuffix(string(output), "---\n"), "\n---\n") {
		var role rbacv1.Role
		if err := utilyaml.UnmarshalStrict([]byte(document), &role); err != nil || roles[role.Kind] != nil || role.Namespace != "" {
			t.Fatalf("%v\n%s", err, document)
		}
		roles[role.Kind] = role.Rules
	}
	return roles
}

func startUnder(t *testing.T, roles map[string][]rbacv1.PolicyRule) (*testbed.Scene, *testbed.Replica) {
	s := bed.AuditedScene(t, "leastrole")
	s.GrantEverywhere(roles["ClusterRole"])
	s.Grant(roles["Role"])
	return s, s.Start(s.AsGranted())
}

func isAbout(rule rbacv1.PolicyRule, r testbed.Request) bool {
	return rule.APIGroups[0] == r.Group && rule.Resources[0] == r.Resource
}

func TestPrintedRoleIsEnough(t *testing.T) {
	roles := printedRoles(t)
	rules := slices.Concat(roles["ClusterRole"], roles["Role"])
	s, operator := startUnder(t, roles)
	operator.Prints("done")
	for _, rule := range rules {
		s.Until("the audit log has a request for "+rule.Resources[0], func() bool {
			// Admission asks for finalizers, and no request does.
			return strings.HasSuffix(rule.Resources[0], "/finalizers") || slices.ContainsFunc(s.Requests(), func(r testbed.Request) bool { return isAbout(rule, r) })
		})
	}
	for _, r := range s.Requests() {
		if r.Denied || !slices.ContainsFunc(rules, func(rule rbacv1.PolicyRule) bool { return isAbout(rule, r) && slices.Contains(rule.Verbs, r.Verb) }) {
			t.Errorf("the role lacks %+v", r)
		}
	}
	t.Logf("%d rules allowed %d requests", len(rules), len(s.Requests()))
}

func TestPrintedRoleHasNoSpareRule(t *testing.T) {
	roles := printedRoles(t)
	for kind, rules := range roles {
		for i, rule := range rules {
			t.Run(rule.APIGroups[0]+" "+rule.Resources[0], func(t *testing.T) {
				fewer := maps.Clone(roles)
				fewer[kind] = slices.Delete(slices.Clone(rules), i, i+1)
				s, _ := startUnder(t, fewer)
				s.Until("something is denied", func() bool {
					return slices.ContainsFunc(s.Requests(), func(r testbed.Request) bool { return r.Denied })
				})
			})
		}
	}
}
