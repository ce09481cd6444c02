package models

import (
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

// In contextTable, a derived context is done when its parent is.
var contextTable = Table{
	Calls: []Call{
		{Names: in("context", "WithCancel", "WithCancelCause"), Effects: does(model.Returns(0, model.Arg(0)))},
		{Names: in("context", "WithTimeout", "WithDeadline"), Effects: does(model.Returns(0, model.Arg(0)), model.Has(kube.Expires))},
		{
			Names:   in("context", "WithValue"),
			Effects: does(model.Emits(kube.Heed, model.Arg(0)), model.Returns(0, model.New("", model.Arg(0).Deref().WithEntry(model.Arg(1), model.Arg(2))))),
		},
		{Names: in("context", "Cause"), Effects: does(model.Emits(kube.Heed, model.Arg(0)))},
		{Names: in("context", "AfterFunc"), Effects: does(model.Emits(kube.Heed, model.Arg(0)), model.RunsLater(model.Arg(1), ""))},
		{Names: in("context.Context", "Value"), Effects: does(model.Returns(0, model.Receiver().Deref().Entry(model.Arg(0))))},
		{
			Names:   in("context.Context", "Done"),
			Effects: does(model.Emits(kube.Heed, model.Receiver()), model.Returns(0, model.Receiver().Load(kube.DoneChannel))),
		},
		{Names: in("context.Context", "Err"), Effects: does(model.Emits(kube.Heed, model.Receiver()))},
	},
}

// contextsUsed lets the contexts of a modelled call escape, so that they do not look ignored.
func contextsUsed(callee model.Callee) []model.Effect {
	takesContext := callee.Signature != nil && callee.Signature.Params().Len() > 0 && isContext(callee, 0)
	if !takesContext || isPure(callee) {
		return nil
	}
	return does(model.Escapes(model.Arg(0)))
}

func isContext(callee model.Callee, param int) bool {
	return model.TypeName(callee.Signature.Params().At(param).Type()) == "context.Context"
}
