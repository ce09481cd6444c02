package models

import (
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

const (
	applyPkg       = clientGo + "applyconfigurations/"
	applyReference = applyPkg + "meta/v1.OwnerReferenceApplyConfiguration"
)

// applyTable is of apply configurations, which are built by a chain of With methods. Their real fields are pointers, so the
// models keep their own.
var applyTable = Table{
	Calls: []Call{
		{
			Names:   in(applyPkg+"meta/v1", "OwnerReference"),
			Effects: does(model.Returns(0, model.New("", model.Nothing().With("$UID", model.Unknown(kube.MissingUID))))),
		},
		{Names: in(applyReference, "WithController", "WithBlockOwnerDeletion"), Effects: does(returnsSelf)},
		referenceWith("APIVersion"), referenceWith("Kind"), referenceWith("Name"), referenceWith("UID"),
	},
	Shapes: []Shape{appliesOwners},
}

func referenceWith(field string) Call {
	return Call{Names: in(applyReference, "With"+field), Effects: does(model.Stores(model.Receiver().Address("$"+field), model.Arg(0)), returnsSelf)}
}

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
		model.Emits(kube.BuildReference, references.Select("$Kind"), references.Select("$APIVersion"), uid.TypeOf(uidPath)),
		model.Emits(kube.CreateOwned, model.Unknown(""), child, uid),
		model.Emits(kube.Own, child, references.Select("$Name").TypeOf(namePath), model.Unknown(""), model.Unknown(""), uid, model.Receiver()),
		returnsSelf), true
}
