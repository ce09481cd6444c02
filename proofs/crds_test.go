package proofs

import (
	"github.com/kubevet/kubevet/proofs/internal/shop"
	"github.com/kubevet/kubevet/proofs/internal/testbed"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

// The write succeeds, and the field is gone. Neither CRD offers a status.
var crdStale = proof{rule: "crdstale", buggy: shop.Open, fixed: shop.Open, symptom: "unknown field", run: dropsField}

func dropsField(s *testbed.Scene, isBuggy bool) {
	withCRDs(s, "crdstale", isBuggy, func(s *testbed.Scene) {
		operator := s.Start()
		operator.Succeeds()
		if isBuggy {
			operator.Prints("unknown field")
			operator.Prints("ada has 0 replicas")
			return
		}
		operator.Prints("ada has 3 replicas")
		stored := objectOf("Shop", s.Namespace, "main")
		exists := s.Exists(stored)
		if err := s.Client.Status().Update(s.Context(), stored); !exists || !apierrors.IsNotFound(err) {
			s.Errorf("the Shop exists: %t; a write of its status gives %v, want NotFound", exists, err)
		}
	})
}

// The controller never starts, and the process ends.
var crdMissing = proof{rule: "crdmissing", buggy: shop.Count, fixed: shop.Count, symptom: "no matches for kind", run: neverSyncs}

func neverSyncs(s *testbed.Scene, isBuggy bool) {
	withCRDs(s, "crdmissing", isBuggy, func(s *testbed.Scene) {
		if !isBuggy {
			s.Start().Prints("Starting workers")
			return
		}
		operator := s.Start("SYNC_TIMEOUT=3s")
		operator.Prints("no matches for kind")
		operator.Prints("timed out waiting for cache to be synced")
		s.Until("the program ends", operator.Exited)
		operator.HasNotPrinted("Starting workers")
	})
}

func objectOf(kind, namespace, name string) *unstructured.Unstructured {
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(shop.GroupVersion.WithKind(kind))
	object.SetNamespace(namespace)
	object.SetName(name)
	return object
}

// withCRDs runs a test with the CRDs of an install.yaml. It uses the second cluster, where no garbage collector trips over their removal.
func withCRDs(home *testbed.Scene, rule string, isBuggy bool, test func(*testbed.Scene)) {
	s, file := home.Workload(), rule+map[bool]string{true: "/buggy", false: "/fixed"}[isBuggy]+"/install.yaml"
	installed, err := envtest.InstallCRDs(s.Config, envtest.CRDInstallOptions{Paths: []string{file}, ErrorIfPathMissing: true})
	s.Must(err)
	test(s)
	for _, definition := range installed {
		s.Delete(asUnstructured(definition))
	}
}

func asUnstructured(definition *apiextensionsv1.CustomResourceDefinition) client.Object {
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(apiextensionsv1.SchemeGroupVersion.WithKind("CustomResourceDefinition"))
	object.SetName(definition.Name)
	return object
}
