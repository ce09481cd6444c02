package main

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

var importPaths = map[string]string{
	"context": "context", "flag": "flag", "os": "os", "strings": "strings", "cobra": "github.com/spf13/cobra", "pflag": "github.com/spf13/pflag",
	"corev1": "k8s.io/api/core/v1", "discovery": "k8s.io/client-go/discovery", "clientcmd": "k8s.io/client-go/tools/clientcmd",
	"featuregate": "k8s.io/component-base/featuregate", "klog": "k8s.io/klog/v2", "ctrl": "sigs.k8s.io/controller-runtime",
	"cache": "sigs.k8s.io/controller-runtime/pkg/cache", "client": "sigs.k8s.io/controller-runtime/pkg/client",
	"zap": "sigs.k8s.io/controller-runtime/pkg/log/zap", "rest": "k8s.io/client-go/rest",
}

// mainWith returns a main package that runs some statements, and imports what they name.
func mainWith(statements string) string {
	var imports strings.Builder
	seen := map[string]bool{}
	for _, match := range regexp.MustCompile(`\b(\w+)\.[A-Z]`).FindAllStringSubmatch(statements, -1) {
		if name := match[1]; importPaths[name] != "" && !seen[name] {
			seen[name] = true
			fmt.Fprintf(&imports, "import %s %q\n", name, importPaths[name])
		}
	}
	return "package main\n\n" + imports.String() + "\nfunc main() {\n" + statements + "\n}\n"
}

const (
	connects      = "c, _ := client.New(ctrl.GetConfigOrDie(), client.Options{})\n"
	createsPod    = "_ = c.Create(context.TODO(), &corev1.Pod{})\n"
	deletesSecret = "_ = c.Delete(context.TODO(), &corev1.Secret{})\n"

	mayCreatePods    = `{apiGroups: [""], resources: [pods], verbs: [create]}`
	mayDeleteSecrets = `{apiGroups: [""], resources: [secrets], verbs: [delete]}`
)

// running lints the project under one install, whose container has these fields and whose Role has these rules.
func (p project) running(fields, rules string) result {
	p.Helper()
	p.write("all.yaml", installOf("image: current, "+fields, rules))
	return p.kubevet(ofInstalls)
}

// isSilent checks that there is no finding, and that this is not because the container was skipped.
func (r result) isSilent() result {
	r.t.Helper()
	return r.exits(0).printsNothing().says("1 container compared").omits("unchecked")
}

func TestAContainerDecidesItsRequests(t *testing.T) {
	for name, test := range map[string]struct {
		statements string
		// on and off are fields of containers that do and do not delete the Secret.
		on, off []string
	}{
		"flag": {
			"prune := flag.Bool(`prune`, false, ``)\nflag.Parse()\nif *prune {" + deletesSecret + "}",
			[]string{"args: [--prune]", "args: [--prune=false, -prune=1]"}, []string{"args: []", "args: [--prune=false]"},
		},
		"flag that is on by default": {
			"prune := pflag.Bool(`prune`, true, ``)\npflag.Parse()\nif !*prune { return }\n" + deletesSecret,
			[]string{"args: []"}, []string{"args: [--prune=false]"},
		},
		"variable": {
			"if os.Getenv(`MODE`) == `sweep` {" + deletesSecret + "}",
			[]string{"env: [{name: MODE, value: sweep}]"}, []string{"env: []", "env: [{name: MODE, value: serve}]"},
		},
		"subcommand": {
			"root := &cobra.Command{Use: `tool`}\nroot.AddCommand(&cobra.Command{Use: `serve`, Run: func(*cobra.Command, []string) {}},\n" +
				"&cobra.Command{Use: `sweep`, Run: func(*cobra.Command, []string) {" + deletesSecret + "}})\n_ = root.Execute()",
			[]string{"args: [sweep]"}, []string{"args: [serve]"},
		},
		"feature gate": {
			"gates := featuregate.NewFeatureGate()\n" +
				"_ = gates.Add(map[featuregate.Feature]featuregate.FeatureSpec{`Prune`: {Default: false}, `Other`: {Default: true}})\n" +
				"gates.AddFlag(pflag.CommandLine)\npflag.Parse()\nif gates.Enabled(`Prune`) {" + deletesSecret + "}",
			[]string{"args: ['--feature-gates=Other=false,Prune=true']"},
			[]string{"args: []", "args: [--feature-gates=Other=true]", "args: [--feature-gates=Prune=false]"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := projectOn(t, "current", files{"main.go": mainWith(connects + createsPod + test.statements)})
			for _, fields := range test.on {
				p.running(fields, mayCreatePods).exits(1).prints("denied delete on secrets").says("1 error in")
			}
			p.running(test.on[0], mayCreatePods+","+mayDeleteSecrets).isSilent()
			for _, fields := range test.off {
				p.running(fields, mayCreatePods).isSilent()
			}
		})
	}
}

func TestAVariableKeepsTheCacheToANamespace(t *testing.T) {
	const mayWatchPods = `{apiGroups: [""], resources: [pods], verbs: [list, watch]}`
	p := projectOn(t, "current", files{"main.go": mainWith(`var options ctrl.Options
if namespace := os.Getenv("WATCH_NAMESPACE"); namespace != "" {
	options.Cache.DefaultNamespaces = map[string]cache.Config{namespace: {}}
}
mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), options)
_ = mgr.GetClient().List(context.TODO(), &corev1.PodList{})`)})
	p.running("env: [{name: WATCH_NAMESPACE, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}]", mayWatchPods).isSilent()
	p.running("env: []", mayWatchPods).exits(1).prints("denied list, watch on pods in all namespaces")
	p.running("env: [{name: WATCH_NAMESPACE, value: kube-public}]", mayWatchPods).exits(1).prints("denied list, watch on pods in namespace kube-public")
}

func TestAKubeconfigTakesThePlaceOfTheAccount(t *testing.T) {
	for name, statements := range map[string]string{
		"controller-runtime's flag": "flag.Parse()\n" + connects,
		"own flag": "file := flag.String(`kubeconfig`, ``, ``)\nflag.Parse()\nconfig, _ := clientcmd.BuildConfigFromFlags(``, *file)\n" +
			"c, _ := client.New(config, client.Options{})\n",
	} {
		t.Run(name, func(t *testing.T) {
			p := projectOn(t, "current", files{"main.go": mainWith(statements + deletesSecret)})
			p.running("args: [--kubeconfig=/etc/hub/config]", mayCreatePods).isSilent()
			p.running("args: []", mayCreatePods).exits(1).prints("denied delete on secrets")
			p.running("args: [--kubeconfig=]", mayCreatePods).exits(1).prints("denied delete on secrets")
		})
	}
}

func TestARequestThatDependsOnACRDIsAWarning(t *testing.T) {
	p := projectOn(t, "current", files{"main.go": mainWith(connects + `server := discovery.NewDiscoveryClientForConfigOrDie(ctrl.GetConfigOrDie())
if _, err := server.ServerResourcesForGroupVersion("vault.example.com/v1"); err == nil {` + deletesSecret + "}")})
	p.running("args: []", mayCreatePods).prints("denied delete on secrets").prints("if discovery says so").says("1 warning in").omits("error")
	p.running("args: []", mayDeleteSecrets).isSilent()
}

// chartOf returns a chart whose container has these arguments and whose Role has these rules.
func chartOf(values, args, rules string) files {
	return files{
		"chart/Chart.yaml": "{apiVersion: v2, name: current, version: 1.0.0}", "chart/values.yaml": values,
		"chart/templates/pod.yaml": `apiVersion: apps/v1
kind: Deployment
metadata: {name: a}
spec: {template: {spec: {containers: [{name: a, image: current, args: [` + args + `]}]}}}
`,
		"chart/templates/role.yaml": `apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: a}
rules: [` + rules + `]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: a}
roleRef: {kind: Role, name: a}
subjects: [{kind: ServiceAccount, name: default}]
`,
	}
}

func TestChartValues(t *testing.T) {
	const (
		follows = "'--prune={{ .Values.prune }}'"
		offers  = mayCreatePods + "{{ if .Values.prune }}, " + mayDeleteSecrets + "{{ end }}"
	)
	p := projectOn(t, "current", files{
		"main.go": mainWith(connects + createsPod + "prune := flag.Bool(`prune`, false, ``)\nflag.Parse()\nif *prune {" + deletesSecret + "}"),
	})
	under := func(values, args, rules string) result {
		for name, text := range chartOf(values, args, rules) {
			p.write(name, text)
		}
		return p.kubevet(ofInstalls)
	}
	under("prune: false", "--prune", offers).exits(1).prints("denied delete on secrets").prints("only the value prune=true grants it").says("1 error in")
	under("prune: true", "--prune", offers).isSilent()

	under("prune: false", follows, mayCreatePods).exits(1).prints("denied delete on secrets").prints("with the value prune=true").says("1 error in")
	under("prune: false", follows, offers).isSilent()
}

func TestAnEmptyValueThatARoleTests(t *testing.T) {
	const defines = "teams := pflag.StringSlice(`teams`, []string{}, ``)\npflag.Parse()\n"
	p := projectOn(t, "current", files{"main.go": mainWith(connects + createsPod + defines + "if len(*teams) > 0 {" + deletesSecret + "}")})
	granting := func(rule string) result {
		rules := mayCreatePods + "{{ if .Values.teams }}, " + rule + "{{ end }}"
		for name, text := range chartOf("teams: ''", "{{ with .Values.teams }}'--teams={{ . }}'{{ end }}", rules) {
			p.write(name, text)
		}
		return p.kubevet(ofInstalls)
	}
	granting(mayDeleteSecrets).isSilent()
	granting(mayCreatePods).exits(1).prints("denied delete on secrets").prints("with the value teams=example").says("1 error in")
}

func TestAFieldThatAFlagHasTurnedAway(t *testing.T) {
	p := projectOn(t, "current", files{"main.go": mainWith(connects + createsPod +
		"tokens := flag.Bool(`tokens`, false, ``)\nflag.Parse()\npod := &corev1.Pod{}\n_ = c.Create(context.TODO(), pod)\n" +
		"if !*tokens && pod.Spec.HostPID { return }\nif pod.Spec.HostPID {" + deletesSecret + "}")})
	p.running("args: [--tokens]", mayCreatePods).exits(1).prints("denied delete on secrets")
	p.running("args: []", mayCreatePods).isSilent()
	p.kubevet(ofInstalls, "-v").says("denied delete on secrets").says("cannot tell whether a value changes between two tests of it")
}

func TestADenialThatMayBeAnotherClustersIsInDoubt(t *testing.T) {
	const loads = "home, _ := rest.InClusterConfig()\nguest, _ := clientcmd.BuildConfigFromFlags(``, os.Getenv(`GUEST`))\n"
	const uses = "c := mgr.GetClient()\n" + deletesSecret + "c, _ = client.New(home, client.Options{})\n" + createsPod
	p := projectOn(t, "current", files{"main.go": mainWith(loads + "mgr, _ := ctrl.NewManager(guest, ctrl.Options{})\n" + uses)})
	p.running("args: []", mayCreatePods).exits(1).prints("denied delete on secrets")
	p.write("main.go", mainWith(loads+"mgr, _ := ctrl.NewManager(guest, ctrl.Options{LeaderElectionConfig: home})\n"+uses))
	p.running("args: []", mayCreatePods).isSilent().says("; 1 denial in doubt, which -v lists")
	p.kubevet(ofInstalls, "-v").says("denied delete on secrets").says("cannot tell whether it goes to the pod's cluster")
	p.kubevet(ofInstalls, "-format", "json").exits(0).prints("denied delete on secrets")
	p.kubevet("-only=unknownflag").omits("in doubt")
	p.running("args: []", mayCreatePods+","+mayDeleteSecrets).isSilent().omits("in doubt")
}
