package api

import (
	"regexp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

// This file knows the calls from which controllers are built outside controller-runtime. Each name is as in model.Callee.

// IsOfQueue reports whether a function makes one of client-go's work queues, or is a method of one.
func IsOfQueue(name string) bool { return strings.HasPrefix(name, kube.ClientGo+"util/workqueue.") }

var subscribers = []string{
	"AddEventHandler", "AddEventHandlerWithResyncPeriod", "AddEventHandlerWithOptions", "RegisterHandler",
	"NewInformer", "NewInformerWithOptions", "NewIndexerInformer", "NewTransformingInformer", "NewTransformingIndexerInformer",
}

// Subscribes reports whether a function gives an informer a handler.
func Subscribes(name string) bool {
	return slices.Contains(subscribers, model.BareName(name)) && IsLibrary(model.Qualifier(model.Qualifier(name))) ||
		slices.Contains(subscribers, strings.TrimPrefix(name, kube.ToolsCache+"."))
}

var lister = regexp.MustCompile(`/listers/.*\.(\w+?)(Namespace)?Lister\.(Get|List)$`)

// ListedKind returns the kind that a method of a generated lister reads, and nothing for any other function.
func ListedKind(name string) string {
	if !strings.Contains(name, "Lister.") {
		return ""
	}
	return append(lister.FindStringSubmatch(name), "", "")[1]
}

// frameworks has the packages of each library that runs controllers, with those that it generates in a project, and its
// functions that take a controller's code in the parameter of that name.
var frameworks = []struct {
	packages, functions *regexp.Regexp
	parameter           string
}{
	{knative, regexp.MustCompile(`^New(Impl|ImplFull|Context)$`), "r"},
	{wrangler, regexp.MustCompile(`^On(Change|Remove)$`), "sync"},
	{wrangler, regexp.MustCompile(`^Register\w+(Status|Generating)Handler$`), "handler"},
	{regexp.MustCompile(`^github.com/openshift/library-go/pkg/controller/factory`), regexp.MustCompile(`^WithSync$`), "syncFn"},
}

var (
	knative  = regexp.MustCompile(`^knative.dev/pkg/controller|/injection/reconciler/`)
	wrangler = regexp.MustCompile(`^github.com/rancher/wrangler|/generated/controllers/`)
)

// IsOfFramework reports whether a package is a part of such a library.
func IsOfFramework(path string) bool {
	for _, framework := range frameworks {
		if framework.packages.MatchString(path) {
			return true
		}
	}
	return false
}

// HandlerOf returns the name of the parameter in which a framework's function takes a controller's code, if it does.
func HandlerOf(name string) string {
	for _, framework := range frameworks {
		if framework.functions.MatchString(model.BareName(name)) && framework.packages.MatchString(name) {
			return framework.parameter
		}
	}
	return ""
}
