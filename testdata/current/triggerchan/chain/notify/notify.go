// Package notify is the far end of a chain of three packages: it only sends.
package notify

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/event"
)

func Send(ctx context.Context, trigger chan event.GenericEvent) {
	select {
	case trigger <- event.GenericEvent{Object: &corev1.Pod{}}:
	case <-ctx.Done():
	}
}
