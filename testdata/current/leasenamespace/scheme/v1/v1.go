// Package v1 is the versioned form, with its defaults.
package v1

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

var defaultNamespace = "kube-system"

func SetDefaults_Election(e *Election) {
	if e.Namespace == "" {
		e.Namespace = defaultNamespace
	}
}

func SetDefaults_Configuration(c *Configuration) {
	if c.SecretNamespace == "" {
		c.SecretNamespace = "kube-system"
	}
	SetDefaults_Election(&c.Election)
}
