package silent

import (
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
)

// A Tracker announces pods, and no other kind.
type Tracker struct{ Pods chan event.GenericEvent }

func (t *Tracker) track(object client.Object) {
	if pod, ok := object.(*corev1.Pod); ok {
		t.Pods <- event.GenericEvent{Object: pod}
	}
}

// TrackNodes never reaches the send, so it needs no watch.
func TrackNodes() {
	tracker := &Tracker{Pods: make(chan event.GenericEvent)}
	tracker.track(&corev1.Node{})
}

// TrackPods does.
func TrackPods() {
	tracker := &Tracker{Pods: make(chan event.GenericEvent)} // want "never watched"
	tracker.track(&corev1.Pod{})
}
