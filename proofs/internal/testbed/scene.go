package testbed

import (
	"context"
	"testing"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// A Scene is one test's namespace in the home cluster. Its methods end the test if they fail.
type Scene struct {
	*testing.T
	*Cluster
	Namespace string

	bed     *Testbed
	program string
}

// Scene makes a namespace for t. Its Start method runs the named program.
func (b *Testbed) Scene(t *testing.T, program string) *Scene {
	t.Helper()
	return b.scene(t, program, b.home)
}

// AuditedScene is Scene in a cluster that keeps an audit log, and that enforces owner references as OpenShift does.
func (b *Testbed) AuditedScene(t *testing.T, program string) *Scene {
	t.Helper()
	return b.scene(t, program, b.audited)
}

func (b *Testbed) scene(t *testing.T, program string, cluster func() (*Cluster, error)) *Scene {
	t.Helper()
	s := &Scene{T: t, bed: b, program: program}
	var err error
	s.Cluster, err = cluster()
	s.Must(err)
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "proof-"}}
	s.Create(namespace)
	s.Namespace = namespace.Name
	return s
}

// Workload returns a namespace of the same name in a second cluster.
func (s *Scene) Workload() *Scene {
	s.Helper()
	other := *s
	var err error
	other.Cluster, err = s.bed.workload()
	s.Must(err)
	other.Create(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: s.Namespace}})
	return &other
}

// Must ends the test if err is not nil.
func (s *Scene) Must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// Until waits for a condition.
func (s *Scene) Until(what string, holds func() bool) {
	s.Helper()
	err := wait.PollUntilContextTimeout(s.Context(), 50*time.Millisecond, patience, true,
		func(context.Context) (bool, error) { return holds(), nil })
	if err != nil {
		s.Fatalf("waiting until %s: %v", what, err)
	}
}

// Named returns the metadata of an object in the scene's namespace.
func (s *Scene) Named(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: s.Namespace, Name: name}
}

// Create stores an object.
func (s *Scene) Create(object client.Object) {
	s.Helper()
	s.Must(s.Client.Create(s.Context(), object))
}

// Exists reads an object anew, and reports whether it is there.
func (s *Scene) Exists(object client.Object) bool {
	s.Helper()
	err := s.Client.Get(s.Context(), client.ObjectKeyFromObject(object), object)
	if apierrors.IsNotFound(err) {
		return false
	}
	s.Must(err)
	return true
}

// Delete removes an object, and waits until it is gone.
func (s *Scene) Delete(object client.Object) {
	s.Helper()
	s.Must(s.Client.Delete(s.Context(), object))
	s.Until(object.GetName()+" is gone", func() bool { return !s.Exists(object) })
}

// Event waits for an event with the given reason, about an object of the given name.
func (s *Scene) Event(name, reason string) corev1.Event {
	s.Helper()
	s.Until("there is an event "+reason, func() bool { return len(s.Events(name, reason)) > 0 })
	return s.Events(name, reason)[0]
}

// Events lists the events with the given reason, about objects of the given name in this namespace or in none.
func (s *Scene) Events(name, reason string) []corev1.Event {
	s.Helper()
	var events []corev1.Event
	for _, namespace := range []string{s.Namespace, metav1.NamespaceDefault} {
		var list corev1.EventList
		s.Must(s.Client.List(s.Context(), &list, client.InNamespace(namespace),
			client.MatchingFields{"involvedObject.name": name, "reason": reason}))
		events = append(events, list.Items...)
	}
	return events
}

// Account makes a ServiceAccount that has no rights.
func (s *Scene) Account(name string) *corev1.ServiceAccount {
	s.Helper()
	account := &corev1.ServiceAccount{ObjectMeta: s.Named(name)}
	s.Create(account)
	return account
}

// Token returns a token for an account.
func (s *Scene) Token(account *corev1.ServiceAccount) string {
	s.Helper()
	request := &authenticationv1.TokenRequest{}
	s.Must(s.Client.SubResource("token").Create(s.Context(), account, request))
	return request.Status.Token
}

// User returns the name under which the server knows an account of this scene.
func (s *Scene) User(account string) string {
	return "system:serviceaccount:" + s.Namespace + ":" + account
}

// Collect waits until the garbage collector has acted on all that has happened to Secrets, Pods and ServiceAccounts.
// A test can then say that an object was not collected.
//
// The collector has one watch for each resource. So one owner of each is deleted, and the end of its Secret shows that
// the collector has read that far. The second round gives the work queued before the first a full round to finish.
func (s *Scene) Collect() {
	s.Helper()
	collector, err := s.bed.garbageCollector()
	s.Must(err)
	for range 2 {
		for _, owner := range []client.Object{s.Pod("canary", "canary"), s.Account("canary")} {
			kind, err := s.Client.GroupVersionKindFor(owner)
			s.Must(err)
			canary := &corev1.Secret{ObjectMeta: s.Named("canary")}
			canary.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(owner, kind)}
			s.Create(canary)
			s.Delete(owner)
			s.Until("the canary is collected", func() bool {
				if collector.Exited() {
					s.Fatalf("%s has ended:\n%s", controllerManager, &collector.output)
				}
				return !s.Exists(canary)
			})
		}
	}
}

// Aggregate starts the controller that fills in aggregated ClusterRoles. It runs beside the garbage collector.
func (s *Scene) Aggregate() {
	s.Helper()
	_, err := s.bed.garbageCollector()
	s.Must(err)
}

// Pod makes a Pod of an account. No node ever runs it.
func (s *Scene) Pod(name, account string) *corev1.Pod {
	s.Helper()
	pod := &corev1.Pod{ObjectMeta: s.Named(name), Spec: corev1.PodSpec{
		ServiceAccountName: account,
		Containers:         []corev1.Container{{Name: "app", Image: "app"}},
	}}
	s.Create(pod)
	return pod
}
