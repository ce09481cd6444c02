package models

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

// loggerTable goes by name and signature, which the logging libraries have in common.
var loggerTable = Table{Shapes: []Shape{exits, carriesLogger}}

func exits(callee model.Callee) ([]model.Effect, bool) {
	isVerb := func(verb string) bool { return strings.HasPrefix(model.BareName(callee.Name), verb) }
	if !kube.Within(callee.Package, kube.FatalLoggers) || !slices.ContainsFunc([]string{"Fatal", "Panic", "Exit", "FlushAndExit"}, isVerb) {
		return nil, false
	}
	if callee.Signature.Results().Len() > 0 { // it builds a line, and writing that line exits
		return does(model.Has(kube.Exits)), true
	}
	return does(model.Has(kube.Exits | model.NeverReturns)), true
}

// carriesLogger matches the functions that put a logger in a context. The result is done when the argument is.
func carriesLogger(callee model.Callee) ([]model.Effect, bool) {
	params, results := callee.Signature.Params(), callee.Signature.Results()
	takesContext := params.Len() > 0 && isContext(callee, 0)
	returnsContext := results.Len() == 1 && model.TypeName(results.At(0).Type()) == "context.Context"
	if !takesContext || !returnsContext || !kube.IsLogger(callee.Package) {
		return nil, false
	}
	return does(model.Returns(0, model.Arg(0))), true
}
