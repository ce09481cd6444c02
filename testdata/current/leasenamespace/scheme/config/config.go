// Package config is the internal form of a component's configuration.
package config

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

type Election struct{ Namespace string }

type Configuration struct {
	metav1.TypeMeta
	Election        Election
	SecretNamespace string
	PodNamespace    string
}

func (c *Configuration) DeepCopyObject() runtime.Object {
	clone := *c
	return &clone
}
