package cgo

// static int replicas(void) { return 2; }
import "C"

import "fixtures.example/current/hardgo/sinks"

func Lock() {
	ns := "apps"
	if C.replicas() > 1 {
		ns = "kube-system" // want "kube-system"
	}
	sinks.Lock(ns)
}
