package main

import (
	"fmt"
	"testing"
)

// controllerOf returns a file with a reconciler of a core kind, which runs one statement on its object.
func controllerOf(pkg, kind, statement string) string {
	return fmt.Sprintf(`package %[1]s

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

type %[2]ss struct{}

func (%[2]ss) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	controllerutil.%[3]s(&corev1.Pod{}, "example.com/hold")
	return ctrl.Result{}, nil
}

func (r %[2]ss) SetUp(mgr ctrl.Manager) error { return ctrl.NewControllerManagedBy(mgr).For(&corev1.%[2]s{}).Complete(r) }
`, pkg, kind, statement)
}

// mainOf returns a main package that sets up one reconciler of a package below internal.
func mainOf(pkg, kind string) string {
	return fmt.Sprintf(`package main

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"fixtures.example/current/internal/%[1]s"
)

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	_ = %[1]s.%[2]ss{}.SetUp(mgr)
	_ = mgr.Start(ctrl.SetupSignalHandler())
}
`, pkg, kind)
}

func TestWhatNoBinaryDoes(t *testing.T) {
	const pods, nodes, secrets = "internal/core/pods.go", "internal/core/nodes.go", "internal/logins/secrets.go"
	p := projectOn(t, "current", nil)
	lint := func(args ...string) result {
		return p.kubevet(append([]string{"-format=json", "-only=neverstarted,finalizerkept"}, args...)...)
	}
	p.write(pods, controllerOf("core", "Pod", "AddFinalizer"))
	p.write(nodes, controllerOf("core", "Node", "RemoveFinalizer"))
	p.write(secrets, controllerOf("logins", "Secret", "ContainsFinalizer"))
	lint().findsIn() // it is a library

	p.write("cmd/hub/main.go", mainOf("core", "Pod"))
	lint().findsIn(nodes, pods, secrets).prints("no main function leads to Nodes.SetUp").prints("never removed")

	// A second binary sets up the controller that removes the finalizer. To leave it out of a run shows nothing about it.
	p.write("cmd/agent/main.go", mainOf("core", "Node"))
	lint().findsIn(secrets)
	lint("./cmd/hub", "./internal/...").findsIn(secrets)
	p.write("cmd/agent/main.go", "//go:build agent\n\n"+mainOf("core", "Node"))
	lint().findsIn(secrets)

	// Its own tests are no use of a controller. One that only another package's tests import may be a fake.
	const importsIt = "\n\nimport _ \"%s/internal/logins\"\n"
	p.write("internal/logins/own_test.go", fmt.Sprintf("package logins_test"+importsIt, "fixtures.example/current"))
	lint().findsIn(secrets)
	p.write("internal/core/pods_test.go", fmt.Sprintf("package core"+importsIt, "fixtures.example/current"))
	lint("-v").findsIn().says("neverstarted: not reported, since only other packages' tests import it")
	p.write("internal/core/pods_test.go", "package core\n")

	p.replace(secrets, "func (r Secrets) SetUp", "//kubevet:ignore neverstarted it is not finished\nfunc (r Secrets) SetUp")
	p.kubevet("-format=json", "-only=neverstarted,directive").findsIn()
}
