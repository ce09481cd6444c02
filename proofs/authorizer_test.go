package proofs

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/kubevet/kubevet/internal/manifest"
	"github.com/kubevet/kubevet/proofs/internal/testbed"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// A trial is a random set of roles and bindings for one account, and requests to judge.
type trial struct {
	random     *rand.Rand
	account    manifest.Account
	namespaces []string
	objects    []client.Object
	requests   []manifest.Access
}

func pick[T any](r *rand.Rand, items ...T) T { return items[r.IntN(len(items))] }

func some(r *rand.Rand, items ...string) []string {
	return slices.Compact([]string{pick(r, items...), pick(r, items...)})
}

func newTrial(seed uint64, namespaces []string) *trial {
	r := rand.New(rand.NewPCG(seed, 0))
	t := &trial{random: r, namespaces: namespaces, account: manifest.Account{Namespace: pick(r, namespaces...), Name: fmt.Sprint("t", seed)}}
	for i := range 1 + r.IntN(2) {
		t.addBinding(fmt.Sprintf("%s-%d", t.account.Name, i))
	}
	for range 4 {
		a := manifest.Access{Verb: pick(r, "get", "list", "create"), Namespace: pick(r, append(namespaces, "")...), Name: pick(r, "", "a", "b")}
		a.Group, a.Resource, _ = strings.Cut(pick(r, ":pods", ":pods/status", ":secrets", "apps:deployments", "apps:deployments/status", "apps:deployments/scale"), ":")
		t.requests = append(t.requests, a)
	}
	return t
}

func (t *trial) rules() (rules []rbacv1.PolicyRule) {
	for range 1 + t.random.IntN(3) {
		rules = append(rules, rbacv1.PolicyRule{
			APIGroups: some(t.random, "", "apps", "*"), Verbs: some(t.random, "get", "list", "create", "*"),
			Resources:     some(t.random, "pods", "secrets", "deployments", "pods/status", "*/status", "deployments/*", "*"),
			ResourceNames: pick(t.random, nil, nil, []string{"a"}, []string{"*"}),
		})
	}
	return rules
}

func (t *trial) add(kind string, object client.Object) {
	object.GetObjectKind().SetGroupVersionKind(rbacv1.SchemeGroupVersion.WithKind(kind))
	t.objects = append(t.objects, object)
}

func (t *trial) addBinding(name string) {
	r := t.random
	everywhere, here := metav1.ObjectMeta{Name: name}, metav1.ObjectMeta{Name: name, Namespace: pick(r, t.namespaces...)}
	role := rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: name}
	switch r.IntN(10) {
	case 0:
		role.Name = pick(r, "view", "edit", "admin", "cluster-admin", "system:auth-delegator")
	case 1:
		part := metav1.ObjectMeta{Name: name + "-part", Labels: map[string]string{name: "yes", "colour": pick(r, "red", "blue")}}
		t.add("ClusterRole", &rbacv1.ClusterRole{ObjectMeta: part, Rules: t.rules()})
		t.add("ClusterRole", &rbacv1.ClusterRole{ObjectMeta: everywhere, AggregationRule: &rbacv1.AggregationRule{ClusterRoleSelectors: []metav1.LabelSelector{{
			MatchLabels:      map[string]string{name: "yes"},
			MatchExpressions: []metav1.LabelSelectorRequirement{{Key: "colour", Operator: pick(r, metav1.LabelSelectorOpIn, metav1.LabelSelectorOpNotIn), Values: []string{"red"}}},
		}}}})
	case 2, 3, 4, 5:
		role.Kind = "Role"
		t.add("Role", &rbacv1.Role{ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: pick(r, here.Namespace, here.Namespace, t.namespaces[0])}, Rules: t.rules()})
	default:
		t.add("ClusterRole", &rbacv1.ClusterRole{ObjectMeta: everywhere, Rules: t.rules()})
	}
	own := rbacv1.Subject{Kind: "ServiceAccount", Name: t.account.Name, Namespace: t.account.Namespace}
	subject := pick(r, own, own, own, rbacv1.Subject{Kind: "ServiceAccount", Name: own.Name, Namespace: t.namespaces[0]},
		rbacv1.Subject{Kind: "User", Name: "system:serviceaccount:" + own.Namespace + ":" + own.Name})
	switch {
	case role.Kind == "ClusterRole" && r.IntN(2) == 0:
		t.add("ClusterRoleBinding", &rbacv1.ClusterRoleBinding{ObjectMeta: everywhere, RoleRef: role, Subjects: []rbacv1.Subject{subject}})
		return
	case r.IntN(4) == 0:
		subject = rbacv1.Subject{Kind: "ServiceAccount", Name: own.Name} // in the binding's namespace
	case r.IntN(4) == 0:
		subject = rbacv1.Subject{Kind: "Group", Name: pick(r, "system:serviceaccounts", "system:authenticated", "system:serviceaccounts:"+t.namespaces[0])}
	}
	t.add("RoleBinding", &rbacv1.RoleBinding{ObjectMeta: here, RoleRef: role, Subjects: []rbacv1.Subject{subject}})
}

func decoded(s *testbed.Scene, objects []client.Object) []*manifest.Object {
	data, err := json.Marshal(map[string]any{"kind": "List", "items": objects})
	s.Must(err)
	read, err := manifest.Decode(data)
	s.Must(err)
	return read
}

func serverAllows(s *testbed.Scene, account manifest.Account, a manifest.Access) bool {
	resource, subresource, _ := strings.Cut(a.Resource, "/")
	review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
		User:   "system:serviceaccount:" + account.Namespace + ":" + account.Name,
		Groups: []string{"system:serviceaccounts", "system:serviceaccounts:" + account.Namespace, "system:authenticated"},
		ResourceAttributes: &authorizationv1.ResourceAttributes{
			Namespace: a.Namespace, Verb: a.Verb, Group: a.Group, Resource: resource, Subresource: subresource, Name: a.Name,
		},
	}}
	s.Create(review)
	return review.Status.Allowed
}

// settledClusterRoles waits until the cluster's controller has filled in each role that aggregates others.
func settledClusterRoles(s *testbed.Scene, want map[string]int) (roles rbacv1.ClusterRoleList) {
	s.Aggregate()
	s.Until("the roles are aggregated", func() bool {
		s.Must(s.Client.List(s.Context(), &roles))
		return !slices.ContainsFunc(roles.Items, func(role rbacv1.ClusterRole) bool { return len(role.Rules) < want[role.Name] })
	})
	return roles
}

func TestAuthorizerAgreesWithTheServer(t *testing.T) {
	const sets, batch = 2000, 250
	s := bed.Scene(t, "")
	allowed, denied := 0, 0
	for first := uint64(0); first < sets; first += batch {
		var trials []*trial
		var expected []manifest.Rights
		want := map[string]int{"admin": 20}
		for seed := first; seed < first+batch; seed++ {
			// A binding to a group reaches every account, so each trial has namespaces of its own.
			names := []string{fmt.Sprint("rbac-a-", seed), fmt.Sprint("rbac-b-", seed)}
			tr := newTrial(seed, names)
			rights := manifest.NewPolicy(decoded(s, tr.objects)).RightsOf(tr.account)
			for _, grant := range rights.Grants {
				want[grant.Role.Metadata.Name] = max(want[grant.Role.Metadata.Name], min(1, len(grant.Rules)))
			}
			for _, name := range names {
				if slices.ContainsFunc(tr.objects, func(o client.Object) bool { return o.GetNamespace() == name }) {
					s.Create(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}})
				}
			}
			for _, object := range tr.objects {
				s.Create(object)
			}
			trials, expected = append(trials, tr), append(expected, rights)
		}
		settledClusterRoles(s, want)
		bed.Scene(t, "").GrantEverywhere([]rbacv1.PolicyRule{coreRule("pods", "get")}) // the authorizer has read this far
		for i, tr := range trials {
			for _, a := range tr.requests {
				switch got := expected[i].Allows(a); {
				case got != serverAllows(s, tr.account, a):
					t.Errorf("%s: %+v: kubevet says %t, and the server does not", tr.account, a, got)
				case got:
					allowed++
				default:
					denied++
				}
			}
		}
		for _, tr := range trials { // or each later review would read them all
			for _, object := range tr.objects {
				if object.GetNamespace() == "" {
					s.Must(s.Client.Delete(s.Context(), object))
				}
			}
		}
	}
	if t.Logf("%d sets: %d requests allowed and %d denied by both", sets, allowed, denied); min(allowed, denied) < sets/2 {
		t.Error("the requests are too one-sided to show much")
	}
}

// TestBuiltinRolesAreTheServers compares the table with a new cluster. KUBEVET_UPDATE_GOLDEN=1 rewrites it.
func TestBuiltinRolesAreTheServers(t *testing.T) {
	s := bed.Scene(t, "")
	var roles rbacv1.ClusterRoleList
	var bindings rbacv1.ClusterRoleBindingList
	s.Must(s.Client.List(s.Context(), &roles))
	s.Must(s.Client.List(s.Context(), &bindings))
	text := "# The roles of Kubernetes 1.34 that installs bind, and the bindings that reach every service account.\n# Generated by the proof TestBuiltinRolesAreTheServers. DO NOT EDIT.\n"
	begin := func(kind, name string) {
		text += fmt.Sprintf("---\napiVersion: %s\nkind: %s\nmetadata:\n  name: %s\n", rbacv1.SchemeGroupVersion, kind, name)
	}
	field := func(prefix string, value any) {
		data, err := json.Marshal(value)
		s.Must(err)
		text += prefix + string(data) + "\n"
	}
	names := []string{"view", "edit", "admin", "cluster-admin", "system:auth-delegator", "system:aggregate-to-view", "system:aggregate-to-edit", "system:aggregate-to-admin"}
	for _, binding := range bindings.Items {
		if slices.ContainsFunc(binding.Subjects, func(subject rbacv1.Subject) bool {
			return subject.Name == "system:authenticated" || subject.Name == "system:serviceaccounts"
		}) {
			begin("ClusterRoleBinding", binding.Name)
			field("roleRef: ", binding.RoleRef)
			field("subjects: ", binding.Subjects)
			names = append(names, binding.RoleRef.Name)
		}
	}
	addRules := func(rules []rbacv1.PolicyRule) {
		text += "rules:\n"
		for _, rule := range rules {
			if len(rule.Resources) > 0 {
				field("  - ", rule)
			}
		}
	}
	for _, role := range roles.Items {
		if !slices.Contains(names, role.Name) {
			continue
		}
		begin("ClusterRole", role.Name)
		if field("  labels: ", role.Labels); role.AggregationRule != nil {
			field("aggregationRule: ", role.AggregationRule)
		} else {
			addRules(role.Rules)
		}
	}
	var reader rbacv1.Role
	s.Must(s.Client.Get(s.Context(), client.ObjectKey{Namespace: "kube-system", Name: "extension-apiserver-authentication-reader"}, &reader))
	begin("Role", reader.Name)
	text += "  namespace: kube-system\n"
	addRules(reader.Rules)

	const path = "../internal/manifest/builtin.yaml"
	if os.Getenv("KUBEVET_UPDATE_GOLDEN") != "" {
		s.Must(os.WriteFile(path, []byte(text), 0o644))
	}
	table, err := os.ReadFile(path)
	if s.Must(err); string(table) != text {
		t.Errorf("%s differs from the server's roles:\n%s", path, text)
	}
}
