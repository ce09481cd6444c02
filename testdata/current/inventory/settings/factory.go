package main

import (
	"flag"

	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
)

var isWide = flag.Bool("wide", false, "")

// An informer asks for nothing until its factory is started.
func inform(api kubernetes.Interface) {
	factory := informers.NewSharedInformerFactory(api, 0)
	factory.Core().V1().Nodes().Informer() // needs: list,watch nodes if --wide is on
	if *isWide {
		factory.Start(nil)
	}
}
