package proofs

import (
	"strings"

	"github.com/kubevet/kubevet/proofs/internal/testbed"
	"github.com/kubevet/kubevet/proofs/rbacexcess/buggy"
	"github.com/kubevet/kubevet/proofs/rbacexcess/fixed"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// The program works either way, but the buggy one's token starts a pod as another account, whose token that pod is given.
var rbacExcess = proof{
	rule:  "rbacexcess",
	buggy: buggy.Run,
	fixed: fixed.Run,
	run: func(s *testbed.Scene, isBuggy bool) {
		rule := coreRule("pods", "list")
		if isBuggy {
			rule = coreRule("pods", "list", "create")
		}
		asOperator := s.AsHolderOf(rule)
		s.Start(asOperator).Succeeds()

		config, err := clientcmd.BuildConfigFromFlags("", strings.TrimPrefix(asOperator, "KUBECONFIG="))
		s.Must(err)
		holder, err := client.New(config, client.Options{})
		s.Must(err)
		spec := corev1.PodSpec{ServiceAccountName: s.Account("treasurer").Name, Containers: []corev1.Container{{Name: "c", Image: "none"}}}
		err = holder.Create(s.Context(), &corev1.Pod{ObjectMeta: s.Named("borrower"), Spec: spec})
		if isBuggy {
			s.Must(err)
		} else if !apierrors.IsForbidden(err) {
			s.Errorf("creating a pod as another account gave %v, and not a denial", err)
		}
	},
}
