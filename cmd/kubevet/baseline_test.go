package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kubevet/kubevet/internal/fixture"
)

func TestBaseline(t *testing.T) {
	p := newProject(t, files{"go.mod": goMod, "a/a.go": warned, "b/b.go": warned})
	// The name ends as go vet's own argument does.
	const name = "accepted.cfg"
	p.kubevet("-write-baseline", name).exits(0).printsNothing().says("recorded 2 findings")
	p.kubevet("-baseline", name).exits(0).printsNothing().says("2 in the baseline").omits("stale")
	p.kubevet("-baseline=" + name).exits(0)
	p.kubevet("-baseline", name, "./a").exits(0).omits("stale")
	p.in("a").kubevet("-baseline", "../"+name).exits(0).omits("stale")

	p.write("a/a.go", strings.Replace(warned, "{\n", "{\n\n\tprintln(2) //kubevet:ignore triggerchan\n", 1))
	p.kubevet("-baseline", name).exits(1).prints("println(2)").omits("println(1)")

	p.write("a/a.go", broken)
	p.kubevet("-baseline", name).exits(2).omits("stale")

	p.write("a/a.go", clean)
	p.kubevet("-baseline", name).exits(0).says("stale entry in " + name + ": directive in a/a.go").omits("b/b.go")

	p.check(os.RemoveAll(filepath.Join(p.dir, "b")))
	p.kubevet("-baseline", name).exits(0).says("directive in b/b.go")
}

func TestBadBaseline(t *testing.T) {
	p := newProject(t, files{"go.mod": goMod, "p.go": clean, "cut": `{"version": 1, "findi`, "newer": `{"version": 2}`})
	for name, cause := range map[string]string{
		"cut":    "baseline cut: line 1: unexpected end",
		"newer":  "version 2 is newer than this kubevet",
		"absent": "baseline absent does not exist",
		".":      "is a directory",
	} {
		p.kubevet("-baseline", name).exits(2).printsNothing().says(cause)
	}
	p.kubevet("-write-baseline", "no/such/dir").exits(2).says("cannot write no/such/dir")
}

func TestAnIncompleteRunWritesNoBaseline(t *testing.T) {
	p := newProject(t, files{"go.mod": goMod, "a/a.go": broken, "b/b.go": warned, "baseline.json": "old"})
	r := p.kubevet("-write-baseline", "baseline.json").exits(2).says("was not written")
	r.expect(p.read("baseline.json") == "old", "the old file")
}

// The file was written by the first release, from the fixtures of every rule. It must never be written again.
func TestBaselineOfVersion1StillHidesItsFindings(t *testing.T) {
	p := project{T: t, dir: fixture.Dir(t, "current")}
	p.kubevet("-enable", "all", "-baseline", "baseline-v1.json", "./...").says("342 in the baseline").omits("stale entry")
}

// Each file was written by the release that it is named after, and must never be written again. Every finding has moved since.
func TestBaselinesOfReleasesHideFindingsThatMoved(t *testing.T) {
	p := newOperator(t)
	p.kubevet().exits(1).says("3 errors and 1 warning")
	p.kubevet("-baseline", "7163ce8.json").exits(0).says("4 in the baseline").omits("stale entry")
	p.kubevet("-baseline", "1a66401.json").exits(1).says("1 in the baseline").omits("stale entry").omits("clientmismatch")

	// The entries of one binary hide nothing of another.
	p.write("second/main.go", strings.Replace(p.read("main.go"), "current/controller", "current/second/controller", 1))
	p.write("second/controller/controller.go", p.read("controller/controller.go"))
	p.kubevet("-baseline", "7163ce8.json", "./second/...").exits(1).prints("delete on secrets")
	p.check(os.RemoveAll(filepath.Join(p.dir, "second")))

	p.replace("controller/controller.go", "&corev1.Service{", "&corev1.Pod{")
	p.kubevet("-baseline", "7163ce8.json").exits(1).prints("delete on pods").says("stale entry").omits("delete on secrets")
}

func TestBaselineHidesOnlyWhatItRecorded(t *testing.T) {
	const program = `package p

import (
	"context"

	"k8s.io/client-go/tools/record"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type loop struct {
	client client.Client
	events record.EventRecorder
}

func (l *loop) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	l.events.Event(nil, "", "", "")
	return ctrl.Result{}, l.client.Delete(ctx, nil)
}

func Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).Complete(&loop{
		client: mgr.GetClient(),
	})
}
`
	p := projectOn(t, "current", files{"p.go": program})
	p.kubevet("-write-baseline", "accepted.json").exits(0)
	p.kubevet("-baseline", "accepted.json").exits(0)
	p.write("p.go", strings.Replace(program, "client: mgr.GetClient(),", "", 1))
	p.kubevet("-baseline", "accepted.json").exits(1).prints("and client")
}
