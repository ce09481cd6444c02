// Package notify is the far end of a chain of three packages: it uses the recorder.
package notify

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/record"
)

func Warn(recorder record.EventRecorder, message string) {
	recorder.Event(&corev1.Pod{}, "Warning", "Failed", message)
}
