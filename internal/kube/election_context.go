package kube

import (
	"github.com/kubevet/kubevet/internal/flow/model"
)

// contextsUsed lets the contexts of a modelled call escape, so that they do not look ignored.
func contextsUsed(callee model.Callee) []model.Effect {
	if callee.Signature == nil || callee.Signature.Params().Len() == 0 || isPure(callee) || !isContext(callee, 0) {
		return nil
	}
	return does(model.Escapes(model.Arg(0)))
}

// carriesLogger matches the functions that put a logger in a context. The result is done when the argument is.
func carriesLogger(callee model.Callee) ([]model.Effect, bool) {
	params, results := callee.Signature.Params(), callee.Signature.Results()
	if !IsLogger(callee.Package) || params.Len() == 0 || !isContext(callee, 0) ||
		results.Len() != 1 || model.TypeName(results.At(0).Type()) != "context.Context" {
		return nil, false
	}
	return does(model.Returns(0, model.Arg(0))), true
}

func isContext(callee model.Callee, param int) bool {
	return model.TypeName(callee.Signature.Params().At(param).Type()) == "context.Context"
}
