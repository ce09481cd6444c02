package proofs

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/kubevet/kubevet/proofs/internal/testbed"
	"github.com/kubevet/kubevet/proofs/listnamespace/buggy"
	"github.com/kubevet/kubevet/proofs/listnamespace/fixed"
)

// Cleaning up after one ConfigMap deletes another namespace's Secret.
var listNamespace = proof{
	rule:    "listnamespace",
	buggy:   buggy.Run,
	fixed:   fixed.Run,
	symptom: noCollectionOfAllNamespaces,
	run: func(s *testbed.Scene, isBuggy bool) {
		secretIn := func(scene *testbed.Scene) *corev1.Secret {
			secret := &corev1.Secret{ObjectMeta: scene.Named("stale")}
			secret.Labels = map[string]string{"stale-of": s.Namespace}
			scene.Create(secret)
			return secret
		}
		own, neighbours := secretIn(s), secretIn(bed.Scene(s.T, ""))
		s.Create(&corev1.ConfigMap{ObjectMeta: s.Named(s.Namespace)})
		s.Start().Prints("cleaned up after " + s.Namespace)
		if s.Exists(own) {
			s.Error("its own Secret is still there")
		}
		if isThere := s.Exists(neighbours); isThere == isBuggy {
			s.Errorf("the other namespace's Secret is there: %t", isThere)
		}
	},
}

const noCollectionOfAllNamespaces = "the server does not allow this method on the requested resource"

func TestDeleteAllOfNeedsANamespace(t *testing.T) {
	s, selector := bed.Scene(t, ""), client.MatchingLabels{"stale-of": "nothing"}
	s.Must(s.Client.DeleteAllOf(s.Context(), &corev1.Secret{}, selector, client.InNamespace(s.Namespace)))
	err := s.Client.DeleteAllOf(s.Context(), &corev1.Secret{}, selector)
	if err == nil || !strings.Contains(err.Error(), noCollectionOfAllNamespaces) {
		t.Errorf("with no namespace, the error is %v", err)
	}
}
