package main

import "testing"

func TestEachControllerHangsFromItsOwnManager(t *testing.T) {
	p := projectOn(t, "current", files{"main.go": `package main

import (
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
)

func main() {
	first, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	second, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	_ = ctrl.NewControllerManagedBy(second).For(&corev1.Pod{}).Complete(nil)
	go first.Start(nil)
	_ = second.Start(nil)
}
`})
	p.kubevet("map", "-format=json").prints(`"manager": "main.go:10"`)
	p.kubevet("map", "-format=mermaid").prints("b0n2 --> b0n4").omits("b0n0 --> b0n4")
}
