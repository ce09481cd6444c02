// Package fixed records an event in a workload cluster through an HTTP client made for that cluster.
package fixed

import (
	"context"
	"os"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes/scheme"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/record"

	"github.com/kubevet/kubevet/proofs/internal/pod"
)

// Run announces itself in the workload cluster, and then runs its manager.
func Run(ctx context.Context) error {
	mgr, err := pod.NewManager()
	if err != nil {
		return err
	}
	workload, err := clientcmd.BuildConfigFromFlags("", os.Getenv("WORKLOAD_KUBECONFIG"))
	if err != nil {
		return err
	}
	httpClient, err := rest.HTTPClientFor(workload)
	if err != nil {
		return err
	}
	core, err := corev1client.NewForConfigAndClient(workload, httpClient)
	if err != nil {
		return err
	}

	broadcaster := record.NewBroadcaster()
	defer broadcaster.Shutdown()
	broadcaster.StartRecordingToSink(&corev1client.EventSinkImpl{Interface: core.Events("")})
	recorder := broadcaster.NewRecorder(scheme.Scheme, corev1.EventSource{Component: "agent"})
	self := &corev1.ObjectReference{APIVersion: "v1", Kind: "Pod", Namespace: pod.Namespace(), Name: pod.Name()}
	recorder.Event(self, corev1.EventTypeNormal, "Connected", "the agent is connected")
	return mgr.Start(ctx)
}
