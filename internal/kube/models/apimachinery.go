package models

import (
	"go/types"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

const schemaPkg = apimachinery + "runtime/schema"

// apimachineryTable is of all but the metadata of objects.
var apimachineryTable = Table{
	Calls: []Call{
		{Names: in(apimachinery+"runtime.Scheme", "Default"), Effects: does(model.Changes(model.Arg(0)))},
		// Generated conversions copy each field to the one of the same name.
		{
			Names:   in(apimachinery+"runtime.Scheme", "Convert"),
			Effects: does(takes(model.Arg(0)), model.Stores(model.Arg(1), model.Arg(0).Deref().Copied()), model.Changes(model.Arg(1))),
		},

		// A GroupVersion and a GroupVersionKind share their field names.
		{Names: in(schemaPkg+".GroupVersion", "WithKind"), Effects: does(model.Returns(0, groupVersionOf(model.Receiver()).With("Kind", model.Arg(0))))},
		{Names: in(schemaPkg+".GroupVersion", "String", "Identifier"), Effects: does(model.Returns(0, apiVersionOf(model.Receiver())))},
		{Names: in(schemaPkg+".GroupKind", "WithVersion"), Effects: does(model.Returns(0, model.Receiver().With("Version", model.Arg(0))))},
		{Names: in(schemaPkg+".GroupVersionKind", "GroupVersion"), Effects: does(model.Returns(0, groupVersionOf(model.Receiver())))},
		{Names: in(schemaPkg+".GroupVersionKind", "String"), Effects: does(model.Returns(0, model.Unknown(kube.WholeGVK)))},
		{
			Names:   in(schemaPkg+".GroupVersionKind", "ToAPIVersionAndKind"),
			Effects: does(model.Returns(0, apiVersionOf(model.Receiver())), model.Returns(1, model.Receiver().Select("Kind"))),
		},
		{Names: in(metaPkg+".TypeMeta", "GetObjectKind"), Effects: does(model.Returns(0, model.Receiver()))},
		{Names: in(apimachinery+"runtime.Object", "GetObjectKind"), Effects: does(model.Returns(0, model.Receiver().Address("TypeMeta")))},
		{
			Names:   slices.Concat(in(metaPkg+".TypeMeta", "GroupVersionKind"), in(schemaPkg+".ObjectKind", "GroupVersionKind")),
			Effects: does(model.Returns(0, model.Unknown("", model.Receiver().Load("APIVersion")).With("Kind", model.Receiver().Load("Kind")))),
		},
		{
			Names: slices.Concat(in(metaPkg+".TypeMeta", "SetGroupVersionKind"), in(schemaPkg+".ObjectKind", "SetGroupVersionKind")),
			Effects: does(
				model.Stores(model.Receiver().Address("APIVersion"), apiVersionOf(model.Arg(0))),
				model.Stores(model.Receiver().Address("Kind"), model.Arg(0).Select("Kind")),
				changes(model.Receiver(), "Kind"),
			),
		},

		{Names: in(apimachinery+"util/wait.Group", "Start"), Effects: spawns},
		{Names: in(apimachinery+"util/wait.Group", "Wait"), Effects: joins},
		{Names: slices.Concat(in(apimachinery+"util/runtime", "HandleCrash"), in(apimachinery+"types.NamespacedName", "String"))},
	},
	Shapes:           []Shape{waitLoop, loops},
	Receivers:        []string{apimachinery + "runtime.Scheme", apimachinery + "api/meta.RESTMapper"},
	ControlDependent: []model.EventKind{model.Invoke},
	Propagation:      map[model.EventKind]model.Propagation{kube.Loop: model.PropagateDerived},
}

func groupVersionOf(e model.Expr) model.Expr {
	return model.Unknown("").With("Group", e.Select("Group")).With("Version", e.Select("Version"))
}

func apiVersionOf(e model.Expr) model.Expr {
	return model.Unknown(kube.JoinedAPIVersion).With(kube.GroupField, e.Select("Group")).With(kube.VersionField, e.Select("Version"))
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

// loops matches the functions of package wait that repeat their work until they are stopped.
func loops(callee model.Callee) ([]model.Effect, bool) {
	if callee.Package != apimachinery+"util/wait" || callee.Receiver != nil {
		return nil, false
	}
	name, params := callee.Name[len(callee.Package)+1:], callee.Signature.Params()
	if name == "Forever" {
		return does(lingers), true
	}
	if !strings.Contains(name, "Until") || strings.HasPrefix(name, "Poll") {
		return nil, false
	}
	for i := range params.Len() {
		if _, isChannel := params.At(i).Type().Underlying().(*types.Chan); isChannel {
			return does(model.Emits(kube.Loop, model.Arg(i)), lingers), true
		} else if isContext(callee, i) {
			return does(model.Emits(kube.Loop, model.Arg(i).Load(kube.DoneChannel)), lingers), true
		}
	}
	return nil, false
}
