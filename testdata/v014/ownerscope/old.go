package ownerscope

import (
	corev1 "k8s.io/api/core/v1"
	policyv1beta1 "k8s.io/api/policy/v1beta1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
)

func droppedKind(pod *corev1.Pod, policy *policyv1beta1.PodSecurityPolicy, scheme *runtime.Scheme) error {
	return ctrl.SetControllerReference(pod, policy, scheme) // want `namespaced Pod cannot own a cluster-scoped PodSecurityPolicy`
}

func otherWayRound(pod *corev1.Pod, policy *policyv1beta1.PodSecurityPolicy, scheme *runtime.Scheme) error {
	return ctrl.SetControllerReference(policy, pod, scheme)
}
