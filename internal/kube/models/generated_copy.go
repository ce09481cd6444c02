package models

import (
	"go/types"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
)

// deepCopy matches the generated copy methods.
func deepCopy(callee model.Callee) ([]model.Effect, bool) {
	if callee.Receiver == nil {
		return nil, false
	}
	_, byValue := callee.Receiver.Underlying().(*types.Struct)
	returnsCopy := strings.HasSuffix(callee.Name, ".DeepCopy") || strings.HasSuffix(callee.Name, ".DeepCopyObject")
	switch params, results := callee.Signature.Params().Len(), callee.Signature.Results().Len(); {
	case byValue:
	case params == 0 && results == 1 && returnsCopy:
		return does(takes(model.Receiver()), model.Returns(0, model.New("", model.Receiver().Deref().Copied()))), true
	case params == 1 && results == 0 && strings.HasSuffix(callee.Name, ".DeepCopyInto"):
		return does(takes(model.Receiver()), model.Accesses(model.Carry, model.Arg(0), ""),
			model.Stores(model.Arg(0), model.Receiver().Deref().Copied())), true
	}
	return nil, false
}
