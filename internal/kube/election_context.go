package kube

import "github.com/kubevet/kubevet/internal/flow"

// contextsUsed lets the contexts of a modelled call escape, so that they do not look ignored.
func contextsUsed(callee flow.Callee) []flow.Effect {
	if callee.Signature == nil || callee.Signature.Params().Len() == 0 || isInert(callee) || !isContext(callee, 0) {
		return nil
	}
	return does(flow.Escapes(flow.Arg(0)))
}

func isContext(callee flow.Callee, param int) bool {
	return flow.TypeName(callee.Signature.Params().At(param).Type()) == "context.Context"
}
