package proofs

import (
	"fmt"

	"github.com/kubevet/kubevet/proofs/internal/testbed"
	"github.com/kubevet/kubevet/proofs/lazyinformer/buggy"
	"github.com/kubevet/kubevet/proofs/lazyinformer/fixed"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Another tenant has 24 MiB of Secrets, which the program never asks for.
var lazyInformer = proof{
	rule:  "lazyinformer",
	buggy: buggy.Run,
	fixed: fixed.Run,
	run: func(s *testbed.Scene, isBuggy bool) {
		s.Create(&corev1.Secret{ObjectMeta: s.Named("password")})
		tenant := s.Namespace + "-tenant"
		s.Create(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: tenant}})
		for i := range 48 {
			large := &corev1.Secret{Data: map[string][]byte{"release": make([]byte, 512<<10)}}
			large.Namespace, large.Name = tenant, fmt.Sprint("release-", i)
			s.Create(large)
			defer s.Delete(large) // so that other proofs do not list it
		}
		s.Start().Prints(fmt.Sprint("the heap has grown by 16 MiB: ", isBuggy))
	},
}
