// The event is lost.
package main

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/tools/record"
)

type worker struct{ recorder record.EventRecorder }

func (w *worker) run() {
	w.recorder.Event(&corev1.Pod{}, corev1.EventTypeNormal, "Running", "it runs")
}

func main() {
	broadcaster := record.NewBroadcaster() // want "event broadcaster .* never started"
	w := &worker{broadcaster.NewRecorder(scheme.Scheme, corev1.EventSource{})}
	w.run()
}
