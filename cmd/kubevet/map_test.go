package main

import (
	"testing"

	"github.com/kubevet/kubevet/internal/fixture"
)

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
	p.kubevet("map", "-format=mermaid").prints("under the manager at main.go:10").prints("b0n0 --> b0n1")
}

func TestAClientShowsTheSettingThatNamesItsCluster(t *testing.T) {
	const loads = "guest, _ := clientcmd.BuildConfigFromFlags(``, os.Getenv(`GUEST`))\n_, _ = client.New(guest, client.Options{})\n"
	p := projectOn(t, "current", files{"main.go": mainWith(loads + connects + createsPod)})
	p.kubevet("map").prints("for the cluster that $GUEST names, or else its own cluster").prints(", for its own cluster,")
}

func TestEachControllerShowsWhatItAloneDoes(t *testing.T) {
	p := project{T: t, dir: fixture.Dir(t, "current")}
	r := p.kubevet("map", "./wiringmap/...").says("6 controllers")
	for _, lines := range []string{
		"    for: Pod\n    reads: Node\n    writes: Service\n  controller",
		"    only if --mirror is on\n    for: Node\n    woken through a channel by: wiringmap.exposer\n    writes: ConfigMap\n",
		"controller wiringmap.reaper at wiringmap/queue.go:25\n    watches: Job\n    reads: Job\n    writes: Pod\n",
		"queue.go:32\n    writes: Endpoints\n",
		"queue.go:34\n    writes: Event\n",
		"    watches: Secret\n    writes: Secret\n",
	} {
		r.prints(lines)
	}
	p.kubevet("map", "-format=mermaid", "./wiringmap/...").prints(`(["Pod"])`).prints("== channel ==>").prints("-.->").prints("<-->")
}

func TestControllersThatShareAWorkerStayApart(t *testing.T) {
	p := project{T: t, dir: fixture.Dir(t, "current")}
	p.kubevet("map", "./sharedworker").says("2 controllers").
		prints("controller sharedworker.pods at sharedworker/main.go:17\n    writes: Pod\n").
		prints("controller sharedworker.services at sharedworker/main.go:17\n    writes: Service\n")
}

func TestControllersBehindUnreadCodeAreShown(t *testing.T) {
	p := project{T: t, dir: fixture.Dir(t, "current")}
	p.kubevet("map", "./pipeline").says("2 controllers").
		prints("    watches: Pod\n    writes: Service\n").prints("main.go:47\n    writes: ConfigMap\n")
}

func TestControllersThatOneHelperRegistersStayApart(t *testing.T) {
	p := project{T: t, dir: fixture.Dir(t, "current")}
	p.kubevet("map", "./onehelper").says("2 controllers").
		prints("    watches: Pod\n    writes: Service\n").prints("    watches: Node\n    writes: ConfigMap\n")
}
