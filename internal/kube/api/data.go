package api

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

// This file says what the libraries do with the data in API objects.

// The types of what a reconciler is given and returns.
const (
	ReconcileRequest = kube.RuntimePkg + "reconcile.Request"
	ReconcileResult  = kube.RuntimePkg + "reconcile.Result"
)

var metadataFields = []string{
	"Name", "Namespace", "UID", "Labels", "Annotations", "OwnerReferences", "Finalizers",
	"Generation", "ResourceVersion", "CreationTimestamp", "DeletionTimestamp",
}

// AccessorOf returns the field of an object's metadata that a call gets or sets, if it does.
func AccessorOf(c code.Call) (field string, isSetter bool) {
	if c.Arg(0) == nil || len(c.Method) < len("Get") {
		return "", false
	}
	verb, field := c.Method[:len("Get")], c.Method[len("Get"):]
	isThroughInterface := c.Common().IsInvoke() && IsObject(c.Arg(0).Type())
	isOfObject := c.Package == MetaV1 || c.Package == Unstructured || isThroughInterface
	switch {
	case !isOfObject || !slices.Contains(metadataFields, field):
	case verb == "Get" && len(c.Args) == 1:
		return field, false
	case verb == "Set" && len(c.Args) == 2:
		return field, true
	}
	return "", false
}

// copiers return their first argument, or something that has the same fields.
var copiers = slices.Concat(
	in("maps", "Clone"), in("slices", "Clone"), in("k8s.io/utils/ptr", "To"), in(Meta, "Accessor"), in(Client, "ObjectKeyFromObject"))

// ObjectKey is the type of an object's namespace and name.
const ObjectKey = kube.APIMachinery + "types.NamespacedName"

// CopiedBy returns the value that a call returns a copy or a view of, or nil.
func CopiedBy(c code.Call) ssa.Value {
	switch {
	case slices.Contains([]string{"DeepCopy", "DeepCopyObject", "GetObjectMeta"}, c.Method) && len(c.Args) == 1:
		return c.Arg(0)
	case slices.Contains(copiers, c.Name):
		return c.Arg(1)
	}
	return nil
}

// CarriesNoData reports whether values of a type only go along with the work, as contexts and loggers do.
func CarriesNoData(t types.Type) bool {
	name := model.TypeName(t)
	return name == "context.Context" || name == Scheme || strings.HasSuffix(name, "Logger")
}

// TellsTime reports whether a function, named as in model.Callee, returns the current time.
func TellsTime(name string) bool {
	isClock := kube.Within(model.Qualifier(model.Qualifier(name)), []string{"k8s.io/utils/clock"}) && model.BareName(name) == "Now"
	return isClock || slices.Contains([]string{"time.Now", MetaV1 + ".Now", MetaV1 + ".NowMicro"}, name)
}

// IsRepeatable reports whether a function gives the same result for the same arguments, for as long as the program runs.
func IsRepeatable(name string) bool {
	pkg := name
	for strings.Contains(pkg[strings.LastIndexByte(pkg, '/')+1:], ".") {
		pkg = model.Qualifier(pkg)
	}
	return name == "os.Getenv" || name == "os.LookupEnv" || name == "time.ParseDuration" || kube.Within(pkg, repeatablePackages)
}

var repeatablePackages = []string{
	"fmt", "errors", "strings", "strconv", "bytes", "path", "unicode", "regexp", "slices", "maps", "sort", "cmp",
	"flag", "net/url", "encoding", "hash", "k8s.io/utils/ptr", "k8s.io/utils/pointer", sets,
	kube.APIMachinery + "labels", kube.APIMachinery + "fields", kube.APIMachinery + "types", kube.APIMachinery + "api/resource",
	kube.APIMachinery + "util/validation", kube.APIMachinery + "util/intstr",
}

// IsOfContainer reports whether a method is of a type that only gives back what has been put in it.
func IsOfContainer(name string) bool {
	return strings.HasPrefix(name, "sync.Map.") || strings.HasPrefix(name, "sync/atomic.")
}

// KeepsTime reports whether a function's result differs whenever the time that it is given differs by a second or more.
func KeepsTime(name string) bool { return slices.Contains(timeKeepers, name) }

var timeKeepers = slices.Concat(
	in(MetaV1, "NewTime", "NewMicroTime", "Time.Rfc3339Copy"), in("strconv", "FormatInt", "Itoa"), in("fmt", "Sprint", "Sprintf"),
	in("time.Time", "UTC", "Local", "In", "Add", "Format", "String", "Unix", "UnixMilli", "UnixMicro", "UnixNano"))

// Finalizer is the package of controller-runtime that adds and removes the finalizers which are registered with it.
const Finalizer = kube.RuntimePkg + "finalizer"

var outcomesAtRest = map[string]bool{
	ControllerUtil + ".ContainsFinalizer": true, ControllerUtil + ".AddFinalizer": false,
	"sync.Mutex.TryLock": true, "sync.RWMutex.TryLock": true,
}

// AtRest returns what a function answers a reconciler that has dealt with its object before, if that is known.
func AtRest(name string) (outcome, isKnown bool) {
	outcome, isKnown = outcomesAtRest[name]
	return outcome, isKnown
}

// ComparesDeeply reports whether a function tells if two values are equal in every field.
func ComparesDeeply(name string) bool {
	return name == "reflect.DeepEqual" || strings.HasPrefix(name, "k8s.io/apimachinery/") && strings.HasSuffix(name, "Equalities.DeepEqual")
}

// Retries reports whether a function calls its last argument at least once before it returns.
func Retries(name string) bool {
	return slices.Contains(in(kube.ClientGo+"util/retry", "RetryOnConflict", "OnError"), name)
}

// ReconcilerOf returns the type of the reconciler that a call registers, if it is one that does and the type is plain to see.
func ReconcilerOf(c code.Call) string {
	if byName()[c.Name].Step != Registers {
		return ""
	}
	reconciler := c.Arg(1)
	if c.Arg(0) == nil { // controller.New has it among its options
		field := code.Path{Root: code.PathOf(c.Last()).Root, Fields: "Reconciler."}
		reconciler = nil
		for instruction := range code.Instructions(c.Parent()) {
			if store, ok := instruction.(*ssa.Store); ok && code.PathOf(store.Addr) == field {
				reconciler = store.Val
			}
		}
	}
	if adapter, ok := code.CallOf(code.Resolve(reconciler)); ok && adapter.Method == "AsReconciler" {
		reconciler = adapter.Last()
	}
	if reconciler == nil || types.IsInterface(code.Resolve(reconciler).Type()) {
		return ""
	}
	return TypeOf(reconciler)
}

// PicksFirstSet reports whether a function returns the first of its arguments that is not zero.
func PicksFirstSet(name string) bool { return name == "cmp.Or" }

// WholeKind stands for a group, a version and a kind together.
const WholeKind = "GroupVersionKind"

// A KindTeller is a function or a method that returns a Part of the kind of an object.
type KindTeller struct {
	Part string
	// AsksScheme says that it also knows the kind of an object whose TypeMeta is empty.
	AsksScheme bool
}

var kindTellers = map[string]KindTeller{
	"GroupVersionKind": {Part: WholeKind}, "GetKind": {Part: "Kind"}, "GetAPIVersion": {Part: "APIVersion"},
	"GVKForObject": {Part: WholeKind, AsksScheme: true}, "GroupVersionKindFor": {Part: WholeKind, AsksScheme: true},
}

// KindTellerOf has no Part for any other function.
func KindTellerOf(name string) KindTeller { return kindTellers[model.BareName(name)] }

// ViewsKind reports whether a method returns the part of an object that has its kind.
func ViewsKind(name string) bool { return model.BareName(name) == "GetObjectKind" }
