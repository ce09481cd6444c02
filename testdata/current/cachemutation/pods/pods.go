package pods

import (
	corev1 "k8s.io/api/core/v1"
	listers "k8s.io/client-go/listers/core/v1"
)

func Find(l listers.PodLister) *corev1.Pod {
	pod, err := l.Pods("a").Get("b")
	if err != nil {
		return nil
	}
	return pod
}

func FindCopy(l listers.PodLister) *corev1.Pod { return Find(l).DeepCopy() }

func SetDefaults(pod *corev1.Pod) { defaultSpec(&pod.Spec) }

func defaultSpec(spec *corev1.PodSpec) { spec.SchedulerName = "default" }

func Pin(spec corev1.PodSpec) { spec.NodeSelector["zone"] = "a" }

func Name(spec corev1.PodSpec) string {
	spec.NodeName += "-next"
	return spec.NodeName
}
