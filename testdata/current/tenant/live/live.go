// Package live has the options of a manager for the fixtures that are not about its cache.
package live

import (
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Options sends reads of Pods, ConfigMaps and Secrets to the server.
func Options() ctrl.Options {
	kinds := []client.Object{&corev1.Pod{}, &corev1.ConfigMap{}, &corev1.Secret{}}
	return ctrl.Options{Client: client.Options{Cache: &client.CacheOptions{DisableFor: kinds}}}
}
