package robustness

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/kubevet/kubevet/internal/driver"
)

// A subject is a value that is wrong for one rule, and what makes it right.
type subject struct {
	rule, goType string
	declarations string
	wrong, use   string
	// A value is either right from the start, or is mended by a second use.
	right, mend string
	// isQuiet says that the rule leaves no note where it loses the value: most that it meets come from out of sight.
	isQuiet bool
	// isReconciled says that the statements are a reconciler's, which has fetched its object into the variable fetched.
	isReconciled bool
	// shape tells a rule's second subject from its first.
	shape string
}

func (s subject) name() string { return strings.TrimSuffix(s.rule+"-"+s.shape, "-") }

var subjects = []subject{
	{
		rule: "leasenamespace", goType: "string", wrong: `"kube-system"`, right: `""`,
		use: `_, _ = ctrl.NewManager(mgr.GetConfig(), ctrl.Options{LeaderElection: true, LeaderElectionID: "a", LeaderElectionNamespace: v})`,
	},
	{
		rule: "clientmismatch", goType: "*rest.Config", right: "mgr.GetConfig()", wrong: "edge()",
		declarations: `func edge() V { c, _ := clientcmd.RESTConfigFromKubeConfig(nil); return c }`,
		use:          `_, _ = kubernetes.NewForConfigAndClient(v, mgr.GetHTTPClient())`,
	},
	{
		rule: "nildependency", goType: "*lib.Reconciler", wrong: "&lib.Reconciler{}", right: "&lib.Reconciler{Client: mgr.GetClient()}",
		use: `_ = ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}).Complete(v)`,
	},
	{
		rule: "triggerchan", goType: "chan event.GenericEvent", wrong: "make(chan event.GenericEvent)",
		use:  `_, _ = ctrl.NewControllerManagedBy(mgr).WatchesRawSource(source.Channel(v, &handler.EnqueueRequestForObject{})).Build(nil)`,
		mend: `v <- event.GenericEvent{}`,
	},
	{
		rule: "neverstarted", goType: "informers.SharedInformerFactory", wrong: "informers.NewSharedInformerFactory(nil, 0)",
		use: `v.Core().V1().Pods().Lister()`, mend: `v.Start(nil)`,
	},
	{
		rule: "cachemutation", isQuiet: true, goType: "*corev1.Pod", wrong: "cached()", right: "cached().DeepCopy()", use: `v.Spec.NodeName = "a"`,
		declarations: `func cached() V { var l listers.PodLister; pod, _ := l.Pods("a").Get("b"); return pod }`,
	},
	{
		rule: "lostwrite", isQuiet: true, goType: "*corev1.Pod", wrong: "&corev1.Pod{}; v.Status.Phase = `Running`", right: "&corev1.Pod{}", use: `_ = mgr.GetClient().Update(context.TODO(), v)`,
	},
	{
		rule: "maporder", isQuiet: true, goType: "*corev1.Service", wrong: "listing(nil)", right: "&corev1.Service{}", use: `_ = mgr.GetClient().Update(context.TODO(), v)`,
		declarations: `func listing(m map[string]bool) V { return &corev1.Service{Spec: corev1.ServiceSpec{ExternalIPs: slices.Collect(maps.Keys(m))}} }`,
	},
	{
		rule: "deadpredicate", isQuiet: true, goType: "predicate.Predicate", wrong: "predicate.GenerationChangedPredicate{}", right: "V(predicate.LabelChangedPredicate{})",
		use: `_ = ctrl.NewControllerManagedBy(mgr).For(&corev1.Secret{}).WithEventFilter(v).Complete(nil)`,
	},
	{
		rule: "tombstone", isQuiet: true, goType: "func(any)", wrong: "func(o any) { _ = o.(*corev1.Pod) }", right: "func(any) {}",
		use: `_, _ = cache.SharedInformer(nil).AddEventHandler(cache.ResourceEventHandlerFuncs{DeleteFunc: v})`,
	},
	{
		rule: "lazyinformer", isQuiet: true, goType: "client.Reader", wrong: "mgr.GetClient()", right: "mgr.GetAPIReader()",
		use: `_ = v.Get(context.TODO(), client.ObjectKey{}, &corev1.Secret{})`,
	},
	{
		rule: "fieldindex", isQuiet: true, goType: "client.ListOption",
		wrong: `client.MatchingFields{"a": "b"}`, right: `V(client.InNamespace("a"))`,
		use: `_ = mgr.GetClient().List(context.TODO(), &corev1.ServiceList{}, v)`,
	},
	{
		rule: "ownswithoutowner", isQuiet: true, goType: "reconcile.Reconciler", wrong: "orphans{mgr.GetClient()}", right: "&lib.Reconciler{Client: mgr.GetClient()}",
		declarations: `type orphans struct{ c client.Client }
func (o orphans) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) { return ctrl.Result{}, o.c.Create(ctx, &corev1.Secret{}) }`,
		use: `_ = ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}).Owns(&corev1.Secret{}).Complete(v)`,
	},
	{
		rule: "listnamespace", isQuiet: true, isReconciled: true, goType: "client.MatchingLabels",
		wrong: `V{"fetched": fetched.Name}`, right: `V{"fetched": fetched.Name, "home": fetched.Namespace}`,
		use: `_ = mgr.GetClient().List(context.TODO(), &corev1.ServiceList{}, v)`,
	},
	{
		rule: "finalizerkept", isQuiet: true, isReconciled: true, goType: "string",
		wrong: `"a/kept"`, right: `"a/removed"`,
		use: `fetched := &tenant.App{}; controllerutil.AddFinalizer(fetched, v); controllerutil.RemoveFinalizer(fetched, "a/removed")`,
	},
	{
		rule: "statusloop", isQuiet: true, isReconciled: true, goType: "*tenant.App", wrong: "fetched", right: "&tenant.App{}",
		use: `v.Status.Seen = metav1.Now(); _ = mgr.GetClient().Status().Update(context.TODO(), v)`,
	},
	{
		rule: "secretnamespace", isQuiet: true, isReconciled: true, goType: "string", wrong: "fetched.Spec.Login.Namespace", right: "fetched.Namespace",
		use: `_ = mgr.GetAPIReader().Get(context.TODO(), client.ObjectKey{Namespace: v}, &corev1.Secret{})`,
	},
	{
		rule: "neverstarted", shape: "set-up", isQuiet: true, goType: "func(M)", wrong: "func(M) {}", right: "setUp", use: "v(mgr)",
		declarations: `type own struct{ lib.Reconciler }
func setUp(mgr M) { _ = ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}).Complete(&own{lib.Reconciler{Client: mgr.GetClient()}}) }
func init() { _, _ = ctrl.NewControllerManagedBy(nil).For(&corev1.Node{}).Build(nil) }`,
	},
}

// The variants of a program. All but the first are correct.
const (
	bug    = "bug"
	mended = "mended" // the right value takes the same way, or the use mends it
	beside = "beside" // the wrong value takes the way to no use, or is mended apart from it
)

// knownLosses are the idioms in which each rule misses its bug. The test fails if one is found after all.
var knownLosses = map[string][]string{
	"leasenamespace": {"channel", "concurrent map"},
	"clientmismatch": {"channel", "concurrent map"},
	"nildependency":  {"channel", "concurrent map", "cobra context"},
	"triggerchan":    {"channel", "concurrent map", "cobra context"},
	"neverstarted":   {"channel", "concurrent map", "cobra context"},
	"cachemutation":  {"channel", "concurrent map", "cobra context"},
	"tombstone":      {"channel", "concurrent map"},
	"lostwrite":      {"channel", "concurrent map", "cobra context", "cobra in a package variable", "getter in a callback that runs later"},
	"deadpredicate":  {"channel", "concurrent map", "type switch", "cobra in a package variable", "getter in a callback that runs later"},
	"maporder": {
		"channel", "concurrent map", "cobra context", "getter in a callback that runs later", "recursion", "type switch",
		"iterator of a slice", "iterator of a map", "own iterator",
	},
	"listnamespace":   {"cobra in a package variable"},
	"finalizerkept":   {"concurrent map", "context value by a constant", "once value", "cobra in a package variable"},
	"secretnamespace": {"once value", "get or create"},
	"statusloop": {
		"seven decorators", "type switch", "iterator of a slice", "iterator of a map", "wait group", "error group", "runnable",
		"cobra closure", "cobra subcommand", "cobra hook before", "cobra in a package variable", "cobra context",
	},
}

var importPaths = map[string]string{
	"context": "context", "maps": "maps", "slices": "slices", "sync": "sync", "atomic": "sync/atomic",
	"cobra": "github.com/spf13/cobra", "errgroup": "golang.org/x/sync/errgroup", "corev1": "k8s.io/api/core/v1",
	"informers": "k8s.io/client-go/informers", "kubernetes": "k8s.io/client-go/kubernetes", "rest": "k8s.io/client-go/rest",
	"clientcmd": "k8s.io/client-go/tools/clientcmd", "ctrl": "sigs.k8s.io/controller-runtime",
	"client": "sigs.k8s.io/controller-runtime/pkg/client", "event": "sigs.k8s.io/controller-runtime/pkg/event",
	"handler": "sigs.k8s.io/controller-runtime/pkg/handler", "manager": "sigs.k8s.io/controller-runtime/pkg/manager",
	"listers": "k8s.io/client-go/listers/core/v1", "cache": "k8s.io/client-go/tools/cache",
	"predicate": "sigs.k8s.io/controller-runtime/pkg/predicate", "reconcile": "sigs.k8s.io/controller-runtime/pkg/reconcile",
	"controllerutil": "sigs.k8s.io/controller-runtime/pkg/controller/controllerutil", "metav1": "k8s.io/apimachinery/pkg/apis/meta/v1",
	"tenant": fixturesPath + "tenant/v1",
	"source": "sigs.k8s.io/controller-runtime/pkg/source",
}

func goFile(name, library, code string) string {
	var w source
	w.line("package %s", name)
	paths := maps.Clone(importPaths)
	paths["lib"] = library
	for _, name := range slices.Sorted(maps.Keys(paths)) {
		if slices.ContainsFunc(strings.Split(" \t\n(*&]{", ""), func(before string) bool { return strings.Contains(code, before+name+".") }) {
			w.line("import %s %q", name, paths[name])
		}
	}
	return w.String() + code
}

const reconciler = `
type Reconciler struct{ Client client.Client }
func (r *Reconciler) Reconcile(ctx context.Context, q ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.Client.Get(ctx, q.NamespacedName, &corev1.Pod{})
}
`

const inReconciler = `_ = ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).Complete(reconcile.Func(func(ctx context.Context, q ctrl.Request) (ctrl.Result, error) {
fetched := &tenant.App{}
_ = mgr.GetClient().Get(ctx, q.NamespacedName, fetched)
func() {
%s}()
return ctrl.Result{}, nil
}))
`

// program returns the main package and the library of one variant.
func (s subject) program(idiom, variant, library string) (main, lib string) {
	value, use, after := s.wrong, s.use, ""
	switch {
	case variant == mended && s.mend == "":
		value = s.right
	case variant == mended:
		use += "; " + s.mend
	case variant == beside && s.mend == "":
		use, after = "", "func(v V) { "+s.use+" }("+s.right+")"
	case variant == beside:
		after = "defer func() { " + s.mend + " }()"
	}
	declarations, statements, _ := strings.Cut(idiom, "---\n")
	common := fmt.Sprintf("\ntype (M = ctrl.Manager; V = %s)\nfunc use(mgr M, v V) { %s }\n", s.goType, use)
	main, lib = common+s.declarations+"\n", strings.ReplaceAll(common, "lib.", "")+reconciler
	for line := range strings.Lines(declarations) {
		if text, ok := strings.CutPrefix(line, "lib:"); ok {
			lib += text
		} else {
			main += line
		}
	}
	body := fmt.Sprintf("var v V = %s\n%s\n%s", value, after, statements)
	if s.isReconciled {
		body = fmt.Sprintf(inReconciler, body)
	}
	main += "func main() {\nmgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})\n" + body + "_ = mgr.Start(context.TODO())\n}\n"
	return goFile("main", library, main), goFile("lib", "", lib)
}

// TestIdioms takes each rule's bug through each idiom, beside two correct twins.
func TestIdioms(t *testing.T) {
	idioms, err := txtar.ParseFile("testdata/idioms.txtar")
	if err != nil {
		t.Fatal(err)
	}
	directory := func(idiom txtar.File, s subject, variant string) string {
		return strings.ReplaceAll(idiom.Name, " ", "-") + "/" + s.name() + "/" + variant
	}
	files := map[string]string{}
	for _, idiom := range idioms.Files {
		for _, s := range subjects {
			for _, variant := range []string{bug, mended, beside} {
				dir := directory(idiom, s, variant)
				files[dir+"/main.go"], files[dir+"/internal/lib/lib.go"] = s.program(string(idiom.Data), variant, fixturesPath+dir+"/internal/lib")
			}
		}
	}
	result := lint(t, driver.Config{Dir: newModule(t, files)})
	findings, notes := map[string][]driver.Finding{}, map[string]string{}
	for _, f := range result.Findings {
		dir := strings.TrimSuffix(strings.TrimPrefix(f.Package, fixturesPath), "/internal/lib")
		findings[dir] = append(findings[dir], f)
	}
	for _, note := range result.Notes {
		notes[strings.TrimPrefix(note.Package, fixturesPath)] += note.String() + "\n"
	}
	found := map[string]int{}
	for _, idiom := range idioms.Files {
		for _, s := range subjects {
			for _, variant := range []string{mended, beside} {
				for _, f := range findings[directory(idiom, s, variant)] {
					t.Errorf("%s: false alarm: %s", directory(idiom, s, variant), f.Message)
				}
			}
			dir := directory(idiom, s, bug)
			switch got, isLost := findings[dir], slices.Contains(knownLosses[s.name()], idiom.Name); {
			case len(got) == 1 && got[0].Rule == s.rule && !isLost:
				found[s.name()]++
			case len(got) > 0 || !isLost:
				t.Errorf("%s: known loss: %t, findings: %q, notes:\n%s", dir, isLost, places(got), notes[dir])
			case !s.isQuiet && !strings.Contains(notes[dir], ": "+s.rule+": "):
				t.Errorf("%s is lost with no note of its rule:\n%s", dir, notes[dir])
			}
		}
	}
	for _, s := range subjects {
		if found[s.name()]+len(knownLosses[s.name()]) > len(idioms.Files) {
			t.Errorf("a known loss of %s names no idiom: %q", s.name(), knownLosses[s.name()])
		}
		t.Logf("%s finds its bug in %d of %d idioms", s.name(), found[s.name()], len(idioms.Files))
	}
}
