package proofs

import (
	"context"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/kubevet/kubevet/proofs/internal/testbed"
)

func referenceTo(account *corev1.ServiceAccount) metav1.OwnerReference {
	return metav1.OwnerReference{APIVersion: "v1", Kind: "ServiceAccount", Name: account.Name, UID: account.UID}
}

func ownedSecret(s *testbed.Scene, name string, owner metav1.OwnerReference) *corev1.Secret {
	secret := &corev1.Secret{ObjectMeta: s.Named(name)}
	secret.OwnerReferences = []metav1.OwnerReference{owner}
	return secret
}

func TestOwnerFacts(t *testing.T) {
	fact(t, "the server refuses an incomplete reference", func(s *testbed.Scene) {
		account := s.Account("app")
		for field, spoil := range map[string]func(*metav1.OwnerReference){
			"apiVersion": func(r *metav1.OwnerReference) { r.APIVersion = "" },
			"kind":       func(r *metav1.OwnerReference) { r.Kind = "" },
			"name":       func(r *metav1.OwnerReference) { r.Name = "" },
			"uid":        func(r *metav1.OwnerReference) { r.UID = "" },
		} {
			owner := referenceTo(account)
			spoil(&owner)
			err := s.Client.Create(s.Context(), ownedSecret(s, "child", owner))
			refused(s, err, "."+field+": ")
			refused(s, err, "metadata.ownerReferences")
		}
	})
	fact(t, "a reference to no known kind is accepted, and never collected", func(s *testbed.Scene) {
		account := s.Account("app")
		var children []*corev1.Secret
		for name, spoil := range map[string]func(*metav1.OwnerReference){
			"kind":    func(r *metav1.OwnerReference) { r.Kind = "Account" },
			"group":   func(r *metav1.OwnerReference) { r.APIVersion = "core/v1" },
			"version": func(r *metav1.OwnerReference) { r.APIVersion = "v2" },
			"whole":   func(r *metav1.OwnerReference) { r.APIVersion = corev1.SchemeGroupVersion.WithKind(r.Kind).String() },
		} {
			owner := referenceTo(account)
			spoil(&owner)
			child := ownedSecret(s, name, owner)
			s.Create(child)
			children = append(children, child)
		}
		s.Collect()
		s.Delete(account)
		s.Collect()
		for _, child := range children {
			if !s.Exists(child) {
				s.Errorf("collected, with the reference %+v", child.OwnerReferences)
			}
		}
	})
	fact(t, "an owner in another namespace counts as absent", func(s *testbed.Scene) {
		other := bed.Scene(s.T, "")
		account := other.Account("app")
		s.Collect()
		child := ownedSecret(s, "stray", referenceTo(account))
		s.Create(child)
		s.Until("the Secret is collected", func() bool { return !s.Exists(child) })
		s.Event(child.Name, "OwnerRefInvalidNamespace")
	})
	fact(t, "SetControllerReference compares namespace strings only", func(s *testbed.Scene) {
		account := s.Account("app")
		refused(s, ctrl.SetControllerReference(account, &rbacv1.ClusterRole{}, s.Client.Scheme()),
			"cluster-scoped resource must not have a namespace-scoped owner")
		refused(s, ctrl.SetControllerReference(account, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "other"}}, s.Client.Scheme()),
			"cross-namespace owner references are disallowed")
		s.Must(ctrl.SetControllerReference(account, &rbacv1.ClusterRole{ObjectMeta: s.Named("role")}, s.Client.Scheme()))
	})
	fact(t, "a patch against the live object is empty", func(s *testbed.Scene) {
		child := &corev1.Secret{ObjectMeta: s.Named("child")}
		s.Create(child)
		base := client.MergeFrom(child)
		child.OwnerReferences = []metav1.OwnerReference{referenceTo(s.Account("app"))}
		s.Must(s.Client.Patch(s.Context(), child, base))
		if stored := (&corev1.Secret{ObjectMeta: s.Named("child")}); !s.Exists(stored) || len(stored.OwnerReferences) > 0 {
			s.Errorf("the Secret is gone, or has owners: %v", stored.OwnerReferences)
		}
	})
	fact(t, "a status write stores the owners of some built-in kinds", func(s *testbed.Scene) {
		account := s.Account("app")
		service := &corev1.Service{ObjectMeta: s.Named("app"), Spec: corev1.ServiceSpec{ClusterIP: corev1.ClusterIPNone}}
		s.Create(service)
		for object, want := range map[client.Object]int{service: 1, s.Pod("app", "app"): 0, customResource(s): 0} {
			object.SetOwnerReferences([]metav1.OwnerReference{referenceTo(account)})
			s.Must(s.Client.Status().Update(s.Context(), object))
			if got := len(object.GetOwnerReferences()); got != want {
				s.Errorf("%T has %d owners, want %d", object, got, want)
			}
		}
	})
	fact(t, "only controller-runtime's cache fills in TypeMeta", func(s *testbed.Scene) {
		key := client.ObjectKeyFromObject(s.Account("app"))
		check := func(source string, account *corev1.ServiceAccount, err error, want string) {
			s.Must(err)
			if account.Kind != want {
				s.Errorf("%s gives the Kind %q, want %q", source, account.Kind, want)
			}
		}
		clientset := kubernetes.NewForConfigOrDie(s.Config)
		account, err := clientset.CoreV1().ServiceAccounts(key.Namespace).Get(s.Context(), key.Name, metav1.GetOptions{})
		check("a clientset", account, err, "")

		factory := informers.NewSharedInformerFactory(clientset, 0)
		lister := factory.Core().V1().ServiceAccounts().Lister().ServiceAccounts(key.Namespace)
		factory.Start(s.Context().Done())
		s.Until("the lister has it", func() bool { account, err = lister.Get(key.Name); return err == nil })
		check("a lister", account, err, "")

		account = &corev1.ServiceAccount{}
		check("an uncached client", account, s.Client.Get(s.Context(), key, account), "")

		for shared, want := range map[bool]string{false: "ServiceAccount", true: ""} {
			reader, err := cache.New(s.Config, cache.Options{DefaultUnsafeDisableDeepCopy: &shared})
			s.Must(err)
			go func(ctx context.Context) { _ = reader.Start(ctx) }(s.Context()) // a failure shows in the wait
			account = &corev1.ServiceAccount{}
			s.Until("the cache has it", func() bool { return reader.Get(s.Context(), key, account) == nil })
			check("a cache", account, nil, want)
		}
	})
}

// customResource stores an object of a new kind that has a status subresource.
func customResource(s *testbed.Scene) client.Object {
	group := s.Namespace + ".example"
	_, err := envtest.InstallCRDs(s.Config, envtest.CRDInstallOptions{MaxTime: time.Minute, CRDs: []*apiextensionsv1.CustomResourceDefinition{{
		ObjectMeta: metav1.ObjectMeta{Name: "widgets." + group},
		Spec: apiextensionsv1.CustomResourceDefinitionSpec{
			Group: group,
			Scope: apiextensionsv1.NamespaceScoped,
			Names: apiextensionsv1.CustomResourceDefinitionNames{Kind: "Widget", Plural: "widgets"},
			Versions: []apiextensionsv1.CustomResourceDefinitionVersion{{
				Name: "v1", Served: true, Storage: true,
				Schema:       &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: &apiextensionsv1.JSONSchemaProps{Type: "object"}},
				Subresources: &apiextensionsv1.CustomResourceSubresources{Status: &apiextensionsv1.CustomResourceSubresourceStatus{}},
			}},
		},
	}}})
	s.Must(err)
	widget := &unstructured.Unstructured{Object: map[string]any{"apiVersion": group + "/v1", "kind": "Widget"}}
	widget.SetNamespace(s.Namespace)
	widget.SetName("app")
	s.Until("the server knows the kind", func() bool { return s.Client.Create(s.Context(), widget) == nil })
	return widget
}
