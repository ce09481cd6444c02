package kube

import "github.com/kubevet/kubevet/internal/flow"

// contextsUsed lets the contexts of a modelled call escape, so that they do not look ignored.
func contextsUsed(callee flow.Callee) []flow.Effect {
	if callee.Signature == nil || callee.Signature.Params().Len() == 0 || isInert(callee) || !isContext(callee, 0) {
		return nil
	}
	return does(flow.Escapes(flow.Arg(0)))
}

// carriesLogger matches the functions that put a logger in a context. The result is done when the argument is.
func carriesLogger(callee flow.Callee) ([]flow.Effect, bool) {
	params, results := callee.Signature.Params(), callee.Signature.Results()
	if !IsLogger(callee.Package) || params.Len() == 0 || !isContext(callee, 0) ||
		results.Len() != 1 || flow.TypeName(results.At(0).Type()) != "context.Context" {
		return nil, false
	}
	return does(flow.Returns(0, flow.Arg(0))), true
}

func isContext(callee flow.Callee, param int) bool {
	return flow.TypeName(callee.Signature.Params().At(param).Type()) == "context.Context"
}
