package proofs

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/kubevet/kubevet/internal/manifest"
	"github.com/kubevet/kubevet/proofs/internal/testbed"
	"github.com/kubevet/kubevet/proofs/rolegrant/buggy"
	"github.com/kubevet/kubevet/proofs/rolegrant/fixed"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const notHeld = "is attempting to grant RBAC permissions not currently held"

func rbacRule(verb string, resources ...string) rbacv1.PolicyRule {
	return rbacv1.PolicyRule{APIGroups: []string{rbacv1.GroupName}, Resources: resources, Verbs: []string{verb}}
}

// The right to create roles is not enough to create one.
var roleGrant = proof{
	rule:    "rolegrant",
	buggy:   buggy.Run,
	fixed:   fixed.Run,
	symptom: notHeld,
	run: func(s *testbed.Scene, isBuggy bool) {
		if isBuggy {
			s.Start(s.AsHolderOf(rbacRule("create", "roles"))).Prints(notHeld)
		} else {
			s.Start(s.AsHolderOf(rbacRule("create", "roles"), coreRule("pods/log", "get"))).Prints("made the role")
		}
	},
}

// newWriter returns an account that may create RBAC objects and holds random rights, in a namespace and everywhere.
func newWriter(seed uint64, namespace string) *trial {
	r := rand.New(rand.NewPCG(seed, 1))
	t := &trial{random: r, account: manifest.Account{Namespace: namespace, Name: fmt.Sprint("writer-", seed)}}
	everywhere, here := metav1.ObjectMeta{Name: t.account.Name}, metav1.ObjectMeta{Name: t.account.Name, Namespace: namespace}
	subjects := []rbacv1.Subject{{Kind: "ServiceAccount", Name: t.account.Name, Namespace: namespace}}
	rules := func() []rbacv1.PolicyRule {
		excuse := rbacRule(pick(r, "escalate", "bind", "get", "get"), some(r, "roles", "clusterroles")...)
		excuse.ResourceNames = pick(r, nil, nil, []string{t.account.Name + "-made"}, []string{"other"})
		return append(t.rules(), excuse)
	}
	wide := append(rules(), rbacRule("create", "roles", "clusterroles", "rolebindings", "clusterrolebindings"))
	t.add("ClusterRole", &rbacv1.ClusterRole{ObjectMeta: everywhere, Rules: wide})
	t.add("ClusterRoleBinding", &rbacv1.ClusterRoleBinding{ObjectMeta: everywhere, RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: here.Name}, Subjects: subjects})
	t.add("Role", &rbacv1.Role{ObjectMeta: here, Rules: rules()})
	t.add("RoleBinding", &rbacv1.RoleBinding{ObjectMeta: here, RoleRef: rbacv1.RoleRef{Kind: "Role", Name: here.Name}, Subjects: subjects})
	return t
}

// madeBy returns a random role and a binding to it, each with the namespace that the server checks it in.
func madeBy(t *trial) (role, binding client.Object) {
	everywhere := metav1.ObjectMeta{Name: t.account.Name + "-made"}
	here := metav1.ObjectMeta{Name: everywhere.Name, Namespace: t.account.Namespace}
	made := &trial{}
	reference := rbacv1.RoleRef{Kind: pick(t.random, "Role", "ClusterRole"), Name: here.Name}
	if reference.Kind == "Role" {
		made.add("Role", &rbacv1.Role{ObjectMeta: here, Rules: t.rules()[:1]})
	} else {
		made.add("ClusterRole", &rbacv1.ClusterRole{ObjectMeta: everywhere, Rules: t.rules()[:1]})
	}
	if reference.Kind == "Role" || t.random.IntN(2) == 0 {
		return made.objects[0], &rbacv1.RoleBinding{ObjectMeta: here, RoleRef: reference}
	}
	return made.objects[0], &rbacv1.ClusterRoleBinding{ObjectMeta: everywhere, RoleRef: reference}
}

func TestEscalationCheckAgreesWithTheServer(t *testing.T) {
	const sets = 500
	s := bed.Scene(t, "")
	var writers []*trial
	for seed := range uint64(sets) {
		writers = append(writers, newWriter(seed, s.Namespace))
		for _, object := range writers[seed].objects {
			s.Create(object.DeepCopyObject().(client.Object))
		}
	}
	s.GrantEverywhere([]rbacv1.PolicyRule{coreRule("pods", "get")}) // the authorizer has read this far
	s.Grant([]rbacv1.PolicyRule{coreRule("secrets", "get")})
	outcomes := map[bool]int{}
	for _, writer := range writers {
		config := rest.CopyConfig(s.Config)
		config.Impersonate.UserName = s.User(writer.account.Name)
		c, err := client.New(config, client.Options{Mapper: s.Client.RESTMapper()})
		s.Must(err)
		try := func(object client.Object, expected bool) {
			err := c.Create(s.Context(), object.DeepCopyObject().(client.Object), client.DryRunAll)
			if outcomes[expected]++; expected != (err == nil) || err != nil && !strings.Contains(err.Error(), notHeld) {
				t.Errorf("%s, %T: kubevet says %t, and the server: %v", writer.account, object, expected, err)
			}
		}
		role, binding := madeBy(writer)
		read := decoded(s, []client.Object{role})[0]
		allows := manifest.Authorizer(manifest.NewPolicy(decoded(s, writer.objects)).RightsOf(writer.account).Allows)
		try(role, allows.MayCreate(read.Kind, role.GetNamespace(), read.Rules...))
		s.Create(role)
		try(binding, allows.MayBind(manifest.Reference{Kind: read.Kind, Name: role.GetName()}, binding.GetNamespace(), read.Rules...))
		for _, object := range append(writer.objects, role) { // or each later review would read them all
			s.Delete(object)
		}
	}
	if t.Logf("%d sets: %d writes allowed and %d refused by both", sets, outcomes[true], outcomes[false]); min(outcomes[true], outcomes[false]) < sets/4 {
		t.Error("the writes are too one-sided to show much")
	}
}
