package kube

import (
	"go/types"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
)

// standardTable holds the general helpers of the standard library and of Kubernetes' own.
var standardTable = Table{
	Calls: []Call{
		{Names: In("cmp", "Or"), Effects: does(model.Returns(0, model.FirstSet()))},
		{
			Names: slices.Concat(In("k8s.io/utils/ptr", "To"),
				In("k8s.io/utils/pointer", "String", "StringPtr", "Bool", "BoolPtr", "Duration")),
			Effects: does(model.Returns(0, model.New("", model.Arg(0)))),
		},
		{Names: In("k8s.io/utils/ptr", "Deref"), Effects: does(model.Returns(0, model.AnyOf(model.Arg(0).Deref(), model.Arg(1))))},
		{
			Names:   slices.Concat(In("slices", "Clone", "Clip", "Grow", "Compact", "Delete"), In("maps", "Clone"), In("strings", "TrimSpace")),
			Effects: does(model.Returns(0, model.Arg(0))),
		},
		{Names: slices.Concat(In("slices", "Contains", "Index", "Equal", "Sort"), In("sort", "Strings"), In("reflect", "DeepEqual", "TypeOf"))},
		{Names: slices.Concat(In("encoding/json", "Marshal", "MarshalIndent"), In("sigs.k8s.io/yaml", "Marshal"))},
		{Names: In("sync.WaitGroup", "Add", "Done")},
		{Names: In(clientGo+"util/retry", "RetryOnConflict"), Effects: does(model.Runs(model.Arg(1)))},
		{Names: In(clientGo+"util/retry", "OnError"), Effects: does(model.Runs(model.Arg(2)), model.Runs(model.Arg(1)))},
		{Names: In(apimachinery+"runtime.Scheme", "Default"), Effects: does(model.Changes(model.Arg(0)))},
		{
			// Generated conversions copy each field to the one of the same name.
			Names:   In(apimachinery+"runtime.Scheme", "Convert"),
			Effects: does(model.Stores(model.Arg(1), model.Arg(0).Deref()), model.Changes(model.Arg(1))),
		},
	},
	Shapes: []Shape{deepCopy, waitLoop},
}

// deepCopy matches the generated copy methods.
func deepCopy(callee model.Callee) ([]model.Effect, bool) {
	if callee.Receiver == nil {
		return nil, false
	}
	_, byValue := callee.Receiver.Underlying().(*types.Struct)
	switch params, results := callee.Signature.Params().Len(), callee.Signature.Results().Len(); {
	case byValue:
	case params == 0 && results == 1 && (strings.HasSuffix(callee.Name, ".DeepCopy") || strings.HasSuffix(callee.Name, ".DeepCopyObject")):
		return does(model.Returns(0, model.New("", model.Receiver().Deref()))), true
	case params == 1 && results == 0 && strings.HasSuffix(callee.Name, ".DeepCopyInto"):
		return does(model.Stores(model.Arg(0), model.Receiver().Deref())), true
	}
	return nil, false
}

// waitLoop matches the functions of package wait that call their argument until they return.
func waitLoop(callee model.Callee) ([]model.Effect, bool) {
	if callee.Package != apimachinery+"util/wait" || callee.Receiver != nil {
		return nil, false
	}
	var effects []model.Effect
	for i := range callee.Signature.Params().Len() {
		if _, isFunc := callee.Signature.Params().At(i).Type().Underlying().(*types.Signature); isFunc {
			effects = append(effects, model.Runs(model.Arg(i)))
		}
	}
	return effects, effects != nil
}
