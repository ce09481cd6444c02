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
	return slices.Contains(subscribers, model.BareName(name)) && hasAny(name, []string{kube.ToolsCache + ".", kube.RuntimePkg + "cache.", Lasso})
}

var repeaters = in(kube.APIMachinery+"util/wait", "Until", "UntilWithContext", "JitterUntil", "JitterUntilWithContext",
	"NonSlidingUntil", "NonSlidingUntilWithContext", "Forever")

// Repeats reports whether a function runs its parameter f again and again, until the program stops.
func Repeats(name string) bool { return slices.Contains(repeaters, name) }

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
	packages []string
	// A function is one whose name has this prefix and suffix.
	prefix, suffix, parameter string
}{
	{knative, "New", "", "r"},
	{wrangler, "On", "", "sync"},
	{wrangler, "Register", "Handler", "handler"},
	{[]string{"github.com/openshift/library-go/pkg/controller/factory"}, "WithSync", "", "syncFn"},
}

var (
	knative  = []string{"knative.dev/pkg/controller", "/injection/reconciler/"}
	wrangler = []string{"github.com/rancher/wrangler", "/generated/controllers/"}
)

func hasAny(name string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(name, part) })
}

// IsOfFramework reports whether a package is a part of such a library.
func IsOfFramework(path string) bool {
	for _, framework := range frameworks {
		if hasAny(path, framework.packages) {
			return true
		}
	}
	return false
}

// HandlerOf returns the name of the parameter in which a framework's function takes a controller's code, if it does.
func HandlerOf(name string) string {
	bare := model.BareName(name)
	for _, framework := range frameworks {
		if strings.HasPrefix(bare, framework.prefix) && strings.HasSuffix(bare, framework.suffix) && hasAny(name, framework.packages) {
			return framework.parameter
		}
	}
	return ""
}

// MakesTicker reports whether a function returns a ticker, whose channel is in the field TickerChannel.
func MakesTicker(name string) bool { return name == "time.NewTicker" }

// TickerChannel is that field.
const TickerChannel = "C"

// Ticks reports whether a function returns a channel that fires again and again.
func Ticks(name string) bool { return name == "time.Tick" }

// FiresOnce reports whether a function returns a channel that fires after a delay.
func FiresOnce(name string) bool { return name == "time.After" }
