package proofs

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/proofs/internal/testbed"
	"github.com/kubevet/kubevet/proofs/maporder/buggy"
	"github.com/kubevet/kubevet/proofs/maporder/fixed"
)

// The same settings make one rollout after another.
var mapOrder = proof{
	rule:  "maporder",
	buggy: buggy.Run,
	fixed: fixed.Run,
	run: func(s *testbed.Scene, isBuggy bool) {
		labels := map[string]string{"app": "app"}
		app := &appsv1.Deployment{ObjectMeta: s.Named("app"), Spec: appsv1.DeploymentSpec{Selector: &metav1.LabelSelector{MatchLabels: labels}}}
		app.Spec.Template.Labels, app.Spec.Template.Spec.Containers = labels, []corev1.Container{{Name: "app", Image: "app"}}
		s.Create(app)
		s.Start().Succeeds()
		if !s.Exists(app) || (app.Generation > 2) != isBuggy {
			s.Errorf("the Deployment is at generation %d", app.Generation)
		}
	},
}
