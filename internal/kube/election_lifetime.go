package kube

import (
	"go/types"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
)

// This file says what ends a process, and what keeps one working.

const (
	// Exits is the trait of ending the process.
	Exits = model.FirstModelTrait << iota
	// Signals is the trait of telling other code something, other than through a channel.
	Signals
	// Expires is the trait of starting a timer, after which a wait may be short.
	Expires
)

const (
	// Loop does work until its argument, a channel, is closed.
	Loop model.EventKind = "loop"
	// Heed asks whether its argument, a context, is done.
	Heed model.EventKind = "heed"

	// DoneChannel is the field of a context that stands for what its Done method returns.
	DoneChannel = "$done"
)

var lifetimeCalls = []Call{
	{
		Names:   In("context.Context", "Done"),
		Effects: does(model.Emits(Heed, model.Receiver()), model.Returns(0, model.Receiver().Load(DoneChannel))),
	},
	{Names: In("context.Context", "Err"), Effects: does(model.Emits(Heed, model.Receiver()))},
	{Names: In("context", "Cause"), Effects: does(model.Emits(Heed, model.Arg(0)))},
	{Names: In("context", "AfterFunc"), Effects: does(model.Emits(Heed, model.Arg(0)), model.RunsLater(model.Arg(1), ""))},
	{
		// A derived context is done when its parent is.
		Names: slices.Concat(In("context", "WithCancel", "WithCancelCause", "WithTimeout", "WithDeadline"),
			In(runtimePkg+"log", "IntoContext")),
		Effects: does(model.Returns(0, model.Arg(0))),
	},
	{Names: slices.Concat(In("time", "After", "NewTimer"), In("context", "WithTimeout", "WithDeadline")), Effects: does(model.Has(Expires))},
	{
		Names: slices.Concat(In("sync.WaitGroup", "Done"), In("os.Process", "Kill", "Signal"), In("os", "Remove", "WriteFile"),
			In("time.Ticker", "Stop"), In("time.Timer", "Stop")),
		Effects: does(model.Has(Signals)),
	},
	{Names: In("net/http", "ListenAndServe"), Effects: does(model.Escapes(model.Arg(1)), model.Has(model.Waits))},
	{Names: In("net/http", "ListenAndServeTLS"), Effects: does(model.Escapes(model.Arg(3)), model.Has(model.Waits))},
	{Names: In("net/http.Server", "ListenAndServe", "ListenAndServeTLS"), Effects: does(model.Escapes(model.Receiver()), model.Has(model.Waits))},
	{Names: In(runtimePkg+"manager.Manager", "Start"), Effects: does(model.Emits(Loop, model.Arg(0).Load(DoneChannel)), model.Has(model.Waits))},
	{Names: In(apimachinery+"util/runtime", "HandleCrash")},
}

// IsStopSignal reports whether values of a type serve to stop work without a channel.
func IsStopSignal(t types.Type) bool {
	return slices.Contains([]string{"context.CancelFunc", "context.CancelCauseFunc", "sync/atomic.Bool"}, model.TypeName(t))
}

// loggers have functions and methods that log and then end the process.
var loggers = []string{"log", "k8s.io/klog", "github.com/sirupsen/logrus", "go.uber.org/zap", "github.com/rs/zerolog"}

// IsLogger reports whether a package only prints what it is given.
func IsLogger(path string) bool {
	return within(path, loggers) || path == "github.com/go-logr/logr"
}

func exits(callee model.Callee) ([]model.Effect, bool) {
	if callee.Name != "os.Exit" && !within(callee.Package, loggers) {
		return nil, false
	}
	name := callee.Name[strings.LastIndexByte(callee.Name, '.')+1:]
	if !slices.ContainsFunc([]string{"Fatal", "Panic", "Exit", "FlushAndExit"}, func(verb string) bool { return strings.HasPrefix(name, verb) }) {
		return nil, false
	}
	if callee.Signature.Results().Len() > 0 { // it builds a line, and writing that line exits
		return does(model.Has(Exits)), true
	}
	return does(model.Has(Exits | model.NeverReturns)), true
}

// loops matches the functions of package wait that repeat their work until they are stopped.
func loops(callee model.Callee) ([]model.Effect, bool) {
	if callee.Package != apimachinery+"util/wait" || callee.Receiver != nil {
		return nil, false
	}
	name, params := callee.Name[len(callee.Package)+1:], callee.Signature.Params()
	if name == "Forever" {
		return does(model.Has(model.Waits)), true
	}
	if !strings.Contains(name, "Until") || strings.HasPrefix(name, "Poll") {
		return nil, false
	}
	for i := range params.Len() {
		if _, isChannel := params.At(i).Type().Underlying().(*types.Chan); isChannel {
			return does(model.Emits(Loop, model.Arg(i)), model.Has(model.Waits)), true
		} else if isContext(callee, i) {
			return does(model.Emits(Loop, model.Arg(i).Load(DoneChannel)), model.Has(model.Waits)), true
		}
	}
	return nil, false
}
