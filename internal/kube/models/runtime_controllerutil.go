package models

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

// controllerUtilTable is of controller-runtime's helpers for objects, with their aliases in its root package.
var controllerUtilTable = Table{
	Calls: []Call{
		{Names: slices.Concat(in(kube.ControllerUtil, "CreateOrUpdate", "CreateOrPatch"), in(controllerRuntime, "CreateOrUpdate")), Effects: mutatesAndSaves},
		{Names: in(controllerRuntime, "CreateOrPatch"), Effects: mutatesAndSaves, Only: Versions{From: "v0.23"}},
		{
			Names: kube.CheckingSetters,
			Effects: does(
				model.Stores(model.Arg(1).Address(ownersPath), model.New("", model.Nothing().With(model.Element,
					model.AnyOf(model.Arg(1).Load(ownersPath).Elements(), referenceTo(model.Arg(0)))))),
				setsOwners(model.Arg(1), model.Arg(1).Load(ownersPath), referenceTo(model.Arg(0))),
				owns(model.Arg(1), model.Arg(1).Load(namespacePath), referenceTo(model.Arg(0))),
				model.Emits(kube.NeedScheme, model.Arg(2)),
				changes(model.Arg(1), ownersPath),
			),
		},
		{
			Names:   in(kube.ControllerUtil, "RemoveOwnerReference", "RemoveControllerReference"),
			Effects: does(model.Emits(kube.NeedScheme, model.Arg(2)), model.Changes(model.Arg(1)), changes(model.Arg(1), ownersPath)),
			Only:    Versions{From: "v0.17"},
		},
		// These leave the owners as they are.
		{Names: in(kube.ControllerUtil, "AddFinalizer", "RemoveFinalizer"), Effects: does(changes(model.Arg(0), "ObjectMeta.Finalizers"))},
		{Names: in(kube.ControllerUtil, "ContainsFinalizer")},
		{Names: in(kube.ControllerUtil, "HasControllerReference"), Only: Versions{From: "v0.17"}},
		{Names: in(kube.ControllerUtil, "HasOwnerReference"), Only: Versions{From: "v0.20"}},
	},
}

var mutatesAndSaves = does(model.Changes(model.Arg(2)), model.Runs(model.Arg(3)), createsOwned(model.Arg(2)),
	saves(kube.Save, model.Arg(2)), model.Emits(model.Invoke, model.Arg(1)))
