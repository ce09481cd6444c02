package main

import (
	"flag"
	"os"
	"path/filepath"

	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
)

var isWide = flag.Bool("wide", false, "")

// An informer asks for nothing until its factory is started.
func inform(api kubernetes.Interface) {
	factory := informers.NewSharedInformerFactory(api, 0)
	factory.Core().V1().Nodes().Informer() // needs: list,watch nodes if --wide is on
	if filepath.Base(os.Args[0]) == "census" {
		factory.Core().V1().Pods().Informer() // needs: list,watch pods everywhere if the subcommand is "census" and --wide is on
	}
	if *isWide {
		factory.Start(nil)
	}
}
