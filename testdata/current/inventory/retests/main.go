// Two tests of one field agree, unless the function is seen to change it between them.
package main

import (
	"context"
	"flag"
	"os"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var (
	ctx   = context.Background()
	c, _  = client.New(ctrl.GetConfigOrDie(), client.Options{})
	claim = &corev1.PersistentVolumeClaim{}

	volumes = flag.Bool("volumes", false, "")
)

func refused(pod, other *corev1.Pod) {
	if !*volumes && len(pod.Spec.Volumes) > 0 {
		return
	}
	if len(pod.Spec.Volumes) != 0 {
		_ = c.Delete(ctx, claim) // needs: delete persistentvolumeclaims if --volumes is on
	}
	if len(pod.Spec.Volumes) == 0 {
		_ = c.Delete(ctx, claim) // needs: delete persistentvolumeclaims
	}
	if len(pod.Spec.Containers) > 0 {
		_ = c.Delete(ctx, claim) // needs: delete persistentvolumeclaims
	}
	if len(other.Spec.Volumes) > 0 {
		_ = c.Delete(ctx, claim) // needs: delete persistentvolumeclaims
	}
}

func byWord(pod *corev1.Pod) {
	if pod.Status.Phase == corev1.PodFailed && !*volumes {
		return
	}
	switch pod.Status.Phase {
	case corev1.PodSucceeded:
		_ = c.Delete(ctx, claim) // needs: delete persistentvolumeclaims
	case corev1.PodFailed:
		_ = c.Delete(ctx, claim) // needs: delete persistentvolumeclaims if --volumes is on
	}
}

func inAVariable(pod *corev1.Pod) {
	isWanted := pod.Annotations["volume"] != ""
	if isWanted && !*volumes {
		return
	}
	if isWanted {
		_ = c.Delete(ctx, claim) // needs: delete persistentvolumeclaims if --volumes is on
	}
}

func nodeOf(pod *corev1.Pod) string { return pod.Spec.NodeName }

func onlyRead(pod, owner *corev1.Pod) {
	if !*volumes && pod.Spec.Affinity != nil && pod.Spec.Affinity.NodeAffinity != nil {
		return
	}
	if nodeOf(pod) == "" || !metav1.IsControlledBy(pod, owner) {
		return
	}
	if pod.Spec.Affinity != nil && pod.Spec.Affinity.NodeAffinity != nil {
		_ = c.Delete(ctx, claim) // needs: delete persistentvolumeclaims if --volumes is on
	}
}

func assigned(pod, other *corev1.Pod) {
	if !*volumes && pod.Spec.HostNetwork {
		return
	}
	pod.Spec = other.Spec
	if pod.Spec.HostNetwork {
		_ = c.Delete(ctx, claim) // needs: delete persistentvolumeclaims
	}
}

func setDefaults(spec *corev1.PodSpec) { spec.HostNetwork = spec.HostPID }

func changedByAHelper(pod *corev1.Pod) {
	if !*volumes && pod.Spec.HostNetwork {
		return
	}
	setDefaults(&pod.Spec)
	if pod.Spec.HostNetwork {
		_ = c.Delete(ctx, claim) // needs: delete persistentvolumeclaims
	}
}

func changedByAClosure(pod *corev1.Pod) {
	share := func() { pod.Spec.HostNetwork = pod.Spec.HostPID }
	if !*volumes && pod.Spec.HostNetwork {
		return
	}
	share()
	if pod.Spec.HostNetwork {
		_ = c.Delete(ctx, claim) // needs: delete persistentvolumeclaims
	}
}

func readAgain(pod *corev1.Pod) {
	if !*volumes && pod.Spec.HostNetwork {
		return
	}
	_ = c.Get(ctx, client.ObjectKey{Namespace: "a", Name: "b"}, pod) // needs: get pods in a
	if pod.Spec.HostNetwork {
		_ = c.Delete(ctx, claim) // needs: delete persistentvolumeclaims
	}
}

func changedOutOfSight(pod *corev1.Pod, refresh func()) {
	if !pod.Spec.HostNetwork {
		refresh()
		if pod.Spec.HostNetwork {
			_ = c.Delete(ctx, claim) // needs: delete persistentvolumeclaims
		}
	}
}

func main() {
	flag.Parse()
	pod, other := &corev1.Pod{}, &corev1.Pod{}
	text, _ := os.ReadFile("pod")
	_, _ = pod.Unmarshal(text), other.Unmarshal(text)
	refused(pod, other)
	byWord(pod)
	inAVariable(pod)
	onlyRead(pod, other)
	assigned(pod, other)
	changedByAHelper(pod)
	changedByAClosure(pod)
	readAgain(pod)
	changedOutOfSight(pod, func() { pod.Spec = other.Spec })
}
