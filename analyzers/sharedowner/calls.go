package sharedowner

import (
	"go/types"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
)

// mayUpdate reports whether a Save or CreateOwned event also writes an object that exists already.
func mayUpdate(write *summary.Event) bool { return model.BareName(write.Name) != "Create" }

// sharesChild reports whether an Own event adds an owner beside any others, and not as their controller.
func sharesChild(own *summary.Event) bool {
	return own.Name == kube.ControllerUtil+".SetOwnerReference"
}

// isReconcile reports whether a function is the method through which a controller is handed a
// request or an object: controller-runtime's Reconcile, or Knative's ReconcileKind.
func isReconcile(fn *types.Func) bool {
	isMethod := fn != nil && fn.Signature().Recv() != nil
	if !isMethod || fn.Name() != "Reconcile" && fn.Name() != "ReconcileKind" {
		return false
	}
	params := fn.Signature().Params()
	if params.Len() == 0 || params.Len() > 2 {
		return false
	}
	subject := params.At(params.Len() - 1).Type()
	return kube.IsAPIObject(subject) || kube.HasMember(subject, "NamespacedName")
}
