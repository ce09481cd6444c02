package testbed

import (
	"strings"

	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"
)

// operator is the account that programs run as, unless they run as the administrator.
const operator = "operator"

// AsOperator returns a setting for Start that runs the program as the account "operator", which may do anything in
// this namespace and nothing outside it.
func (s *Scene) AsOperator() string {
	s.Helper()
	all := []string{"*"}
	return s.AsHolderOf(rbacv1.PolicyRule{APIGroups: all, Resources: all, Verbs: all})
}

// AsHolderOf is AsOperator with only these rules.
func (s *Scene) AsHolderOf(rules ...rbacv1.PolicyRule) string {
	s.Helper()
	s.Grant(rules)
	return s.AsGranted()
}

// Grant gives the account "operator" rules in this namespace.
func (s *Scene) Grant(rules []rbacv1.PolicyRule) {
	s.Helper()
	s.GrantAs(operator, rules)
}

// GrantAs is Grant with a binding that calls the Role by this name. Under a wrong name, no rules ever take effect.
func (s *Scene) GrantAs(name string, rules []rbacv1.PolicyRule) {
	s.Helper()
	s.Create(&rbacv1.Role{ObjectMeta: s.Named(operator), Rules: rules})
	s.Create(&rbacv1.RoleBinding{ObjectMeta: s.Named(operator), RoleRef: roleRef("Role", name), Subjects: s.subjects()})
	if name == operator {
		s.awaitRules(s.Namespace, rules)
	}
}

// GrantEverywhere gives the account "operator" rules in the whole cluster.
func (s *Scene) GrantEverywhere(rules []rbacv1.PolicyRule) {
	s.Helper()
	name := metav1.ObjectMeta{Name: s.Namespace}
	s.Create(&rbacv1.ClusterRole{ObjectMeta: name, Rules: rules})
	s.Create(&rbacv1.ClusterRoleBinding{ObjectMeta: name, RoleRef: roleRef("ClusterRole", name.Name), Subjects: s.subjects()})
	s.awaitRules(metav1.NamespaceAll, rules)
}

func roleRef(kind, name string) rbacv1.RoleRef {
	return rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: kind, Name: name}
}

func (s *Scene) subjects() []rbacv1.Subject {
	return []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: s.Namespace, Name: operator}}
}

func (s *Scene) awaitRules(namespace string, rules []rbacv1.PolicyRule) {
	s.Helper()
	s.Until("the binding is in force", func() bool { return len(rules) == 0 || s.OperatorMay(namespace, rules[0]) })
}

// OperatorMay asks the server whether the account "operator" has the first of a rule's verbs on the first of its resources and names.
func (s *Scene) OperatorMay(namespace string, rule rbacv1.PolicyRule) bool {
	s.Helper()
	resource, subresource, _ := strings.Cut(rule.Resources[0], "/")
	review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
		User: s.User(operator),
		ResourceAttributes: &authorizationv1.ResourceAttributes{
			Namespace: namespace, Verb: rule.Verbs[0], Group: rule.APIGroups[0], Resource: resource, Subresource: subresource,
		},
	}}
	if len(rule.ResourceNames) > 0 {
		review.Spec.ResourceAttributes.Name = rule.ResourceNames[0]
	}
	s.Create(review)
	return review.Status.Allowed
}

// AsGranted makes the account "operator", and returns a setting for Start that runs the program as it. As in a pod,
// its config has both a token and a token file.
func (s *Scene) AsGranted() string {
	s.Helper()
	tokenFile, err := s.bed.writeFile([]byte(s.Token(s.Account(operator))))
	s.Must(err)
	kubeconfig, err := clientcmd.LoadFromFile(s.Kubeconfig)
	s.Must(err)
	for _, user := range kubeconfig.AuthInfos {
		user.ClientCertificateData, user.ClientKeyData, user.TokenFile = nil, nil, tokenFile
	}
	content, err := clientcmd.Write(*kubeconfig)
	s.Must(err)
	path, err := s.bed.writeFile(content)
	s.Must(err)
	return "KUBECONFIG=" + path
}
