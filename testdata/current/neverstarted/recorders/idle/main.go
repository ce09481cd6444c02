// No event is recorded, so none is lost.
package main

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/tools/record"
)

type worker struct{ recorder record.EventRecorder }

func (w *worker) run() {
	println("running")
}

func main() {
	broadcaster := record.NewBroadcaster()
	w := &worker{broadcaster.NewRecorder(scheme.Scheme, corev1.EventSource{})}
	w.run()
}
