package models

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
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
	Guesses: []Shape{generates},
}

// generates matches the functions of the packages that make random values, which the libraries name alike.
func generates(callee model.Callee) ([]model.Effect, bool) {
	isGenerator := slices.ContainsFunc(strings.Split(callee.Package, "/"), func(name string) bool {
		return name == "rand" || strings.HasSuffix(name, "uuid") || strings.HasSuffix(name, "password")
	})
	isKeyMaker := strings.HasPrefix(model.BareName(callee.Name), "Generate") && strings.Contains(model.BareName(callee.Name), "Key")
	return does(model.Has(kube.Generates)), callee.Receiver == nil && (isGenerator || isKeyMaker)
}
