// Package broadcasters holds the event broadcasters of tools/record and tools/events.
package broadcasters

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/tools/events"
	"k8s.io/client-go/tools/record"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

var component = corev1.EventSource{Component: "hosts"}

type Provider struct{ recorder record.EventRecorder }

// NewProvider returns the recorder, from which nobody can start the broadcaster.
func NewProvider() *Provider {
	broadcaster := record.NewBroadcaster() // want "event broadcaster .* never started"
	return &Provider{recorder: broadcaster.NewRecorder(scheme.Scheme, component)}
}

func OnlyShutDown(pod *corev1.Pod) {
	broadcaster := record.NewBroadcaster() // want "never started"
	defer broadcaster.Shutdown()
	broadcaster.NewRecorder(scheme.Scheme, component).Event(pod, "Normal", "Seen", "seen")
}

func ToSink(sink record.EventSink) record.EventRecorder {
	broadcaster := record.NewBroadcaster()
	broadcaster.StartRecordingToSink(sink)
	return broadcaster.NewRecorder(scheme.Scheme, component)
}

func ToLogger() record.EventRecorder {
	broadcaster := record.NewBroadcaster()
	recorder := broadcaster.NewRecorder(scheme.Scheme, component)
	broadcaster.StartStructuredLogging(2)
	return recorder
}

func ToWatcher(handle func(*corev1.Event)) record.EventRecorder {
	broadcaster := record.NewBroadcaster()
	broadcaster.StartEventWatcher(handle)
	return broadcaster.NewRecorder(scheme.Scheme, component)
}

func Returned() (record.EventBroadcaster, record.EventRecorder) {
	broadcaster := record.NewBroadcaster()
	return broadcaster, broadcaster.NewRecorder(scheme.Scheme, component)
}

func ToManager() (record.EventRecorder, error) {
	broadcaster := record.NewBroadcaster()
	_, err := manager.New(nil, manager.Options{EventBroadcaster: broadcaster})
	return broadcaster.NewRecorder(scheme.Scheme, component), err
}

func Events(sink events.EventSink) events.EventRecorder {
	broadcaster := events.NewBroadcaster(sink) // want "never started"
	return broadcaster.NewRecorder(scheme.Scheme, "hosts")
}

func EventsStarted(ctx context.Context, sink events.EventSink) (events.EventRecorder, error) {
	broadcaster := events.NewBroadcaster(sink)
	return broadcaster.NewRecorder(scheme.Scheme, "hosts"), broadcaster.StartRecordingToSinkWithContext(ctx)
}

func Adapter(ctx context.Context, c kubernetes.Interface) events.EventRecorder {
	return events.NewEventBroadcasterAdapterWithContext(ctx, c).NewRecorder("hosts") // want "never started"
}

func AdapterStarted(ctx context.Context, c kubernetes.Interface) events.EventRecorder {
	adapter := events.NewEventBroadcasterAdapterWithContext(ctx, c)
	adapter.StartRecordingToSink(ctx.Done())
	return adapter.NewRecorder("hosts")
}
