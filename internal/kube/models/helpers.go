package models

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/model"
)

// helperTable is of the libraries that need only a row or two.
var helperTable = Table{
	Calls: []Call{
		{
			Names:   slices.Concat(in("k8s.io/utils/ptr", "To"), in("k8s.io/utils/pointer", "String", "StringPtr", "Bool", "BoolPtr", "Duration")),
			Effects: does(model.Returns(0, model.New("", model.Arg(0)))),
		},
		{Names: in("k8s.io/utils/ptr", "Deref"), Effects: does(model.Returns(0, model.AnyOf(model.Arg(0).Deref(), model.Arg(1))))},
		{Names: in("sigs.k8s.io/yaml", "Marshal"), Effects: encodes},
		{Names: in("golang.org/x/sync/errgroup.Group", "Go", "TryGo"), Effects: spawns},
	},
}
