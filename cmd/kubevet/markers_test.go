package main

import (
	"strings"
	"testing"
)

const (
	ofMarkers = "-only=rbacmissing"
	manages   = "mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})\nc := mgr.GetClient()\n"
)

// marked returns a file with a marker for each of the rules, which are of the core group.
func marked(pkg string, rules ...string) string {
	const start = "\n// +kubebuilder:rbac:groups=\"\","
	return "package " + pkg + "\n" + start + strings.Join(rules, start) + "\n"
}

func TestMarkersThatNoBinaryImports(t *testing.T) {
	p := projectOn(t, "current", files{
		"main.go": mainWith(manages + createsPod + deletesSecret), "markers.go": marked("main", "resources=pods,verbs=create"),
		"rbac/doc.go": marked("rbac", "resources=secrets,verbs=delete"),
	})
	p.kubevet(ofMarkers).exits(0).printsNothing()
	p.write("rbac/doc.go", marked("rbac", "resources=secrets,verbs=get"))
	p.kubevet(ofMarkers).exits(1).prints("no marker grants delete on secrets").says("1 error in")

	// Those of another binary are for its own role.
	p.write("rbac/doc.go", marked("rbac", "resources=secrets,verbs=delete"))
	p.write("other/main.go", strings.Replace(mainWith(manages+deletesSecret), "\nimport", "\nimport _ \"fixtures.example/current/rbac\"\nimport", 1))
	p.kubevet(ofMarkers, "-format=json").exits(1).prints("no marker grants delete on secrets").findsIn("main.go")
}

func TestAMarkerForOneNamespace(t *testing.T) {
	const (
		lists = manages + "_ = c.List(context.TODO(), &corev1.PodList{})"
		rule  = "resources=pods,verbs=list;watch"
	)
	p := projectOn(t, "current", files{"main.go": mainWith(lists), "markers.go": marked("main", rule+",namespace=shop")})
	p.kubevet(ofMarkers).exits(1).prints("no marker grants list, watch on pods").prints("is for one namespace").omits("fix: ")
	p.write("main.go", mainWith(strings.Replace(lists, "Options{}", `Options{Cache: cache.Options{DefaultNamespaces: map[string]cache.Config{"shop": {}}}}`, 1)))
	p.kubevet(ofMarkers).exits(0).printsNothing()
	p.write("main.go", mainWith(lists))
	p.write("markers.go", marked("main", rule))
	p.kubevet(ofMarkers).exits(0).printsNothing()
}

func TestAWarningOnMarkersLeavesAnInstallsError(t *testing.T) {
	p := projectOn(t, "current", files{
		"main.go":    mainWith(manages + "prune := flag.Bool(`prune`, false, ``)\nflag.Parse()\nif *prune {" + deletesSecret + "}"),
		"markers.go": marked("main", "resources=pods,verbs=create"), "all.yaml": installOf("image: current, args: [--prune]", mayCreatePods),
	})
	p.kubevet(ofMarkers+",rbacdenied", "-fail-on=error").exits(1).prints("denied delete on secrets").prints("if --prune is on")
	p.replace("all.yaml", "--prune", "")
	p.kubevet(ofMarkers+",rbacdenied", "-fail-on=error").exits(0).says("1 warning in").omits("is denied")
}
