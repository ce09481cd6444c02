// Package app is where the configs are known.
package app

import (
	"k8s.io/client-go/tools/clientcmd"
	ctrl "sigs.k8s.io/controller-runtime"

	"fixtures.example/current/clientmismatch/chain/session"
)

func run(hubPath string) {
	local := ctrl.GetConfigOrDie()
	hub, _ := clientcmd.BuildConfigFromFlags("", hubPath)
	session.New(hub).Clientset(hub)
	session.New(local).Clientset(hub) // want "HTTP client was built from another config"
}
