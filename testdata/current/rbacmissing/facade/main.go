// Requests behind a struct that only embeds interfaces.
package main

// +kubebuilder:rbac:groups="",resources=pods,verbs=create

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type (
	podMaker    interface{ MakePod() error }
	secretMaker interface {
		MakeSecret() error
		DropSecret() error
	}
	maker interface {
		podMaker
		secretMaker
	}
)

type pods struct{ writer client.Writer }

func (p pods) MakePod() error { return p.writer.Create(context.TODO(), &corev1.Pod{}) }

type secrets struct{ writer client.Writer }

func (s secrets) MakeSecret() error {
	return s.writer.Create(context.TODO(), &corev1.Secret{}) // want "no marker grants create on secrets"
}

// DropSecret is never called.
func (s secrets) DropSecret() error { return s.writer.Delete(context.TODO(), &corev1.Secret{}) }

type facade struct {
	podMaker
	secretMaker
}

func makeAll(m maker) {
	_ = m.MakePod()
	_ = m.MakeSecret()
}

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	makeAll(facade{pods{mgr.GetClient()}, secrets{mgr.GetClient()}})
	_ = mgr.Start(context.Background())
}
