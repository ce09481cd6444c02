package kube

import (
	"strings"

	"github.com/kubevet/kubevet/internal/flow"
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
			Names:   in(applyPkg+"meta/v1", "OwnerReference"),
			Effects: does(flow.Returns(0, flow.New("", flow.Nothing().With("$UID", flow.Unknown(MissingUID))))),
		},
		{Names: in(applyReference, "WithController", "WithBlockOwnerDeletion"), Effects: does(returnsSelf)},
	}
	for _, field := range []string{"APIVersion", "Kind", "Name", "UID"} {
		calls = append(calls, Call{
			Names:   in(applyReference, "With"+field),
			Effects: does(flow.Stores(flow.Receiver().Address("$"+field), flow.Arg(0)), returnsSelf),
		})
	}
	return calls
}()

// appliesOwners matches WithOwnerReferences of any kind's apply configuration.
func appliesOwners(callee flow.Callee) ([]flow.Effect, bool) {
	receiver, isMatch := strings.CutSuffix(callee.Name, "ApplyConfiguration.WithOwnerReferences")
	if !isMatch {
		return nil, false
	}
	child := flow.Unknown("")
	if builtin, ok := strings.CutPrefix(receiver, applyPkg); ok {
		child = flow.Literal("k8s.io/api/" + builtin)
	}
	references := flow.Arg(0).Elements().Deref()
	uid := references.Select("$UID")
	return does(
		flow.Emits(BuildReference, references.Select("$Kind"), references.Select("$APIVersion"), uid.TypeOf(uidPath)),
		flow.Emits(CreateOwned, flow.Unknown(""), child, uid),
		flow.Emits(Own, child, references.Select("$Name").TypeOf(namePath), flow.Unknown(""), flow.Unknown(""), uid, flow.Receiver()),
		returnsSelf), true
}
