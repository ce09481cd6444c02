package kube

import (
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
)

// An apply configuration is built by a chain of With methods. Its real fields are pointers, so the
// models keep their own.

const (
	applyPkg       = clientGo + "applyconfigurations/"
	applyReference = applyPkg + "meta/v1.OwnerReferenceApplyConfiguration"
)

var applyCalls = func() []Call {
	calls := []Call{
		{
			Names:   In(applyPkg+"meta/v1", "OwnerReference"),
			Effects: does(model.Returns(0, model.New("", model.Nothing().With("$UID", model.Unknown(MissingUID))))),
		},
		{Names: In(applyReference, "WithController", "WithBlockOwnerDeletion"), Effects: does(returnsSelf)},
	}
	for _, field := range []string{"APIVersion", "Kind", "Name", "UID"} {
		calls = append(calls, Call{
			Names:   In(applyReference, "With"+field),
			Effects: does(model.Stores(model.Receiver().Address("$"+field), model.Arg(0)), returnsSelf),
		})
	}
	return calls
}()

// appliesOwners matches WithOwnerReferences of any kind's apply configuration.
func appliesOwners(callee model.Callee) ([]model.Effect, bool) {
	receiver, isMatch := strings.CutSuffix(callee.Name, "ApplyConfiguration.WithOwnerReferences")
	if !isMatch {
		return nil, false
	}
	child := model.Unknown("")
	if builtin, ok := strings.CutPrefix(receiver, applyPkg); ok {
		child = model.Literal("k8s.io/api/" + builtin)
	}
	references := model.Arg(0).Elements().Deref()
	uid := references.Select("$UID")
	return does(
		model.Emits(BuildReference, references.Select("$Kind"), references.Select("$APIVersion"), uid.TypeOf(uidPath)),
		model.Emits(CreateOwned, model.Unknown(""), child, uid),
		model.Emits(Own, child, references.Select("$Name").TypeOf(namePath), model.Unknown(""), model.Unknown(""), uid, model.Receiver()),
		returnsSelf), true
}
