package testbed

import (
	"context"
	"fmt"
	"os"
	"os/exec"

	"github.com/go-logr/logr"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/kubevet/kubevet/proofs/internal/guard"
)

const programVariable = "PROOF_PROGRAM"

// A Program is the body of a main function. All are linked into the test binary, and each runs in a process of its own.
type Program func(context.Context) error

// Main does not return if this process was started as one of the programs, or as a guard. TestMain calls it first.
func Main(programs map[string]Program) {
	guard.Main()
	name := os.Getenv(programVariable)
	if name == "" {
		// The libraries' logs would bury the results of the tests.
		ctrl.SetLogger(logr.Discard())
		klog.SetLogger(logr.Discard())
		return
	}
	ctrl.SetLogger(klog.NewKlogr())
	if err := programs[name](context.Background()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

// A Replica is a run of a scene's program. It is stopped when the test ends.
type Replica struct {
	*Process
	scene *Scene
}

// Start runs the scene's program as the cluster's administrator, under the pod name "replica-1".
// Settings of the form NAME=value change its environment. It inherits none, so it can find no other cluster.
func (s *Scene) Start(settings ...string) *Replica {
	s.Helper()
	return s.StartWith(nil, settings...)
}

// StartWith is Start with arguments.
func (s *Scene) StartWith(args []string, settings ...string) *Replica {
	s.Helper()
	cmd := exec.Command(s.bed.guarded[program], args...)
	cmd.Env = append([]string{
		programVariable + "=" + s.program,
		"KUBECONFIG=" + s.Kubeconfig,
		"POD_NAMESPACE=" + s.Namespace,
		"POD_NAME=replica-1",
	}, settings...)
	process, err := start(cmd)
	s.Must(err)
	s.Cleanup(func() {
		s.Must(process.stop())
		if s.Failed() {
			s.Logf("%s printed:\n%s", s.program, &process.output)
		}
	})
	return &Replica{process, s}
}

// Prints waits for a line that contains text, and copies it to the test's log.
func (r *Replica) Prints(text string) {
	r.scene.Helper()
	r.scene.Until(fmt.Sprintf("the program prints %q", text), func() bool { return r.Exited() || r.line(text) != "" })
	line := r.line(text)
	if line == "" {
		r.scene.Fatalf("the program ended without printing %q", text)
	}
	r.scene.Log(line)
}

// HasNotPrinted fails the test if any line so far contains text.
func (r *Replica) HasNotPrinted(text string) {
	r.scene.Helper()
	if line := r.line(text); line != "" {
		r.scene.Fatalf("the program printed: %s", line)
	}
}

// Succeeds waits for the program to end with status 0.
func (r *Replica) Succeeds() {
	r.scene.Helper()
	r.scene.Until("the program ends", r.Exited)
	if state := r.cmd.ProcessState; !state.Success() {
		r.scene.Fatalf("the program ended with %v", state)
	}
}
