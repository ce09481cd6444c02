package main

import (
	"strings"
	"testing"
)

const servingMain = `package main

import (
	"flag"
	"fmt"
	"net/http"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/healthz"

	"fixtures.example/current/hooks"
)

func main() {
	port := flag.Int("probe-port", 8081, "")
	debug := flag.String("debug", "", "")
	isReady := flag.Bool("ready", true, "")
	flag.Parse()
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{HealthProbeBindAddress: fmt.Sprintf(":%d", *port)})
	if *debug != "" {
		go http.ListenAndServe(*debug, nil)
	}
	_ = mgr.AddHealthzCheck("ping", healthz.Ping)
	if *isReady {
		_ = mgr.AddReadyzCheck("ping", healthz.Ping)
	}
	hooks.ForPods(mgr)
	panic(mgr.Start(ctrl.SetupSignalHandler()))
}
`

const servingHooks = `package hooks

import (
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/webhook"
)

// +kubebuilder:webhook:path=/pods,groups="",resources=pods

func ForPods(mgr ctrl.Manager) { mgr.GetWebhookServer().Register("/pods", &webhook.Admission{}) }
`

const servingInstall = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: current}
spec:
  template:
    metadata: {labels: {app: current}}
    spec:
      containers:
      - name: manager
        image: example.com/current
        args: []
        ports: [{name: health, containerPort: 8081}, {containerPort: 9443}]
        livenessProbe: {httpGet: {path: /healthz, port: health}}
        readinessProbe: {httpGet: {path: "/readyz/ping?verbose", port: 8081}}
      # sidecar
---
{apiVersion: v1, kind: Service, metadata: {name: hooks}, spec: {selector: {app: current}, ports: [{port: 443, targetPort: 9443}]}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: hooks}
webhooks:
- name: pods.example.com
  clientConfig: {service: {name: hooks, path: /pods}}
  rules: [{apiGroups: [""], resources: [pods]}]
`

func newServing(t *testing.T) project {
	return projectOn(t, "current", files{"main.go": servingMain, "hooks/hooks.go": servingHooks, "install.yaml": servingInstall})
}

// lintEdited lints the project with pairs of texts replaced in its install.
func (p project) lintEdited(rule string, pairs ...string) result {
	p.Helper()
	p.write("install.yaml", strings.NewReplacer(pairs...).Replace(servingInstall))
	return p.kubevet("-only="+rule+",directive", "-manifests=install.yaml")
}

func TestProbes(t *testing.T) {
	const rule, moved = "probeport", "args: [--probe-port=9440]"
	p := newServing(t)
	p.lintEdited(rule).exits(0).says("1 container compared")
	p.lintEdited(rule, "args: []", moved).exits(1).prints("main.go:19:").says("1 error in").
		prints("the liveness probe of container manager in install.yaml asks port 8081, and the manager serves probes on port 9440").
		prints("correct the port, or --probe-port")
	p.lintEdited(rule, "/healthz", "/health").exits(1).prints("asks for /health, which the manager does not serve").
		prints("ask for /healthz or /readyz")
	p.lintEdited(rule, "args: []", "args: [--ready=false]").exits(1).prints("never becomes ready; call the manager's AddReadyzCheck")
	p.lintEdited(rule, "args: []", moved, "# sidecar", "- {name: proxy, image: proxy, ports: [{containerPort: 8443}]}").exits(1)
	p.lintEdited(rule, "args: []", "args: [--probe-port=9440, --debug=:6060]").exits(1)

	p.lintEdited(rule, "args: []", moved, "8081", "9440").exits(0)
	p.lintEdited(rule, "/healthz, port: health", "/metrics, port: 8080").exits(0)
	p.lintEdited(rule, "/healthz, port: health", "/healthz, port: 80, host: example.com").exits(0)
	p.lintEdited(rule, "args: []", moved, "# sidecar", "- {name: proxy, image: proxy}").exits(0)
	p.lintEdited(rule, "args: []", moved,
		"# sidecar", "- {name: proxy, image: proxy, args: [':8081'], ports: [{containerPort: 1}]}").exits(0)
	p.lintEdited(rule, "args: []", "args: [--probe-port=9440, --debug=:8081]").exits(0).says("may be answered by the listener at main.go:21")
	p.lintEdited(rule, "args: []", "args: [--probe-port=$(PORT)]").exits(0).says("its probes: the address or the paths")

	p.replace("main.go", `HealthProbeBindAddress: fmt.Sprintf(":%d", *port)`, `LeaderElectionID: fmt.Sprint(*port)`)
	p.lintEdited(rule).exits(1).prints("the manager serves no probes")
	p.replace("main.go", "\thooks.ForPods",
		`mgr.AddMetricsServerExtraHandler("/healthz", nil); mgr.AddMetricsServerExtraHandler("/readyz/", nil); hooks.ForPods`)
	p.lintEdited(rule).exits(0)
}

func TestProbesOfAnAddressThatTheImageGives(t *testing.T) {
	const rule, unchecked = "probeport", "its probes: the address or the paths"
	p := newServing(t)
	p.write("Dockerfile", "FROM scratch\r\nENTRYPOINT [\"/current\", \\\r\n \"--probe-port=9440\"]\r\n")
	p.lintEdited(rule, "8081", "9440").exits(0).says(unchecked)
	p.lintEdited(rule, "8081", "9440", "args: []", "command: [/current]").exits(1)
	p.lintEdited(rule, "args: []", "args: [--probe-port=1]").exits(1)
	p.write("Dockerfile", "FROM scratch\nCMD [\"--probe-port=9440\"]\n")
	p.lintEdited(rule, "8081", "9440").exits(0).says(unchecked)
	p.lintEdited(rule, "8081", "9440", "args: []", "args: [--ready]").exits(1)

	p.replace("main.go", `"net/http"`, `"net/http"; "os"`)
	p.replace("main.go", `fmt.Sprintf(":%d", *port)`, `os.Getenv("PROBE"), LeaderElectionID: fmt.Sprint(*port)`)
	p.lintEdited(rule).exits(1)
	p.write("Dockerfile", "FROM scratch\nENV A=1 PROBE=:8081\n")
	p.lintEdited(rule).exits(0).says(unchecked)
}

func TestProbesOfAnAddressOnLoopback(t *testing.T) {
	p := newServing(t)
	p.replace("main.go", `fmt.Sprintf(":%d", *port)`, `"127.0.0.1:8081", LeaderElectionID: fmt.Sprint(*port)`)
	p.lintEdited("probeport").exits(1).prints("serves probes only on loopback").prints("bind it to :8081")
	p.lintEdited("probeport", "httpGet: {", "httpGet: {host: 127.0.0.1, ").exits(0)
	p.lintEdited("probeport", "# sidecar", "- {name: proxy, image: proxy}").exits(0)
}

func TestWebhooksOfInstalls(t *testing.T) {
	const rule, old, stale = "webhookpath", "path: /pods", "path: /old"
	p := newServing(t)
	p.lintEdited(rule).exits(0).says("1 container compared")
	p.lintEdited(rule, old, stale).exits(1).says("1 error in").
		prints("webhook pods.example.com in install.yaml sends pods to /old, which the binary does not serve, so the server refuses")
	p.lintEdited(rule, old, stale, "  rules:", "  failurePolicy: Ignore\n  rules:").says("1 warning in").prints("passes unchecked")

	p.lintEdited(rule, old, stale, "selector: {app: current}", "selector: {app: other}").exits(0)
	p.lintEdited(rule, "service: {name: hooks, path: /pods}", "url: 'https://example.com/prefix/pods'").exits(0)
	p.lintEdited(rule, old, stale, "targetPort: 9443", "targetPort: 1",
		"# sidecar", "- {name: proxy, image: proxy, ports: [{containerPort: 1}]}").exits(0)
	p.lintEdited(rule, old, stale, "args: []", "args: [--debug=:9443]").exits(0).says("may be served by the listener at main.go:21")

	p.replace("main.go", "func main() {", "func main() { //kubevet:ignore webhookpath a proxy rewrites the path")
	p.lintEdited(rule, old, stale).exits(0).printsNothing()
}

func TestAMarkerAndItsConfigurationAreOneFinding(t *testing.T) {
	p := newServing(t)
	p.replace("hooks/hooks.go", `Register("/pods"`, `Register("/new"`)
	p.lintEdited("webhookpath").says("1 error in").prints("hooks/hooks.go:8:1: the marker sends pods to /pods")

	p.replace("hooks/hooks.go", "// +kubebuilder", "//kubevet:ignore webhookpath a proxy rewrites the path\n// +kubebuilder")
	p.lintEdited("webhookpath").exits(0).printsNothing().omits("silences nothing")
}

// Only the command sees every binary, and so can tell that none calls a webhook's set-up.
func TestAMarkerThatNoBinaryServes(t *testing.T) {
	p := newServing(t)
	p.replace("main.go", "hooks.ForPods(mgr)", "_ = hooks.ForPods")
	p.replace("main.go", "go http.ListenAndServe(*debug, nil)", "_ = http.NotFound")
	p.lintEdited("webhookpath").says("1 error in").prints("hooks/hooks.go:8:1: webhook pods.example.com in install.yaml")
	p.lintEdited("webhookpath", "webhooks:", "others:").says("1 warning in").prints("hooks/hooks.go:8:1: no binary serves /pods")

	p.write("second/main.go", servingMain)
	p.kubevet("-only=webhookpath").exits(0)
}
