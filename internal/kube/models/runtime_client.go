package models

import (
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

const (
	clientPkg         = runtimePkg + "client"
	reader, writer    = clientPkg + ".Reader", clientPkg + ".Writer"
	subresourceWriter = clientPkg + ".SubResourceWriter"

	// baseField of a MergePatch is the object that it compares with.
	baseField = "$base"
	// comparisonField has its options.
	comparisonField = "$options"
)

// clientTable is of controller-runtime's client.
var clientTable = Table{
	Calls: []Call{
		{
			Names: in(clientPkg, "New", "NewWithWatch"),
			Effects: append(pairsClientOptions(model.Arg(0), model.Arg(1)), onConfig(kube.UseConfig, model.Arg(0)),
				model.Returns(0, model.AnyOf(model.Unknown(kube.UncachedClient), model.Unknown("").When(model.Arg(1).Select("Cache"))))),
		},
		// These pass each request on to the client that they are given.
		{Names: in(clientPkg, "NewNamespacedClient", "NewDryRunClient"), Effects: does(model.Returns(0, model.Arg(0)))},
		{Names: in(clientPkg, "WithFieldOwner"), Effects: does(model.Returns(0, model.Arg(0))), Only: Versions{From: "v0.18"}},
		{Names: in(clientPkg, "WithFieldValidation"), Effects: does(model.Returns(0, model.Arg(0))), Only: Versions{From: "v0.19"}},

		{
			// A Get that fails leaves the object as it was, and callers go on to create it.
			Names: in(reader, "Get"),
			Effects: does(model.Stores(model.Arg(2), model.AnyOf(model.Arg(2).Deref(),
				fetched(kube.Fetched, model.Arg(1).Select("Namespace"), model.Arg(1).Select("Name")).With("TypeMeta", model.Receiver().Load(kube.TypeMetaField)))), wrapperUses,
				model.Emits(kube.Fetch, model.Arg(2), model.Arg(3).Elements())),
		},
		{Names: in(reader, "List"), Effects: does(model.Changes(model.Arg(1)), wrapperUses, model.Emits(kube.Fetch, model.Arg(1), model.Arg(2).Elements()))},
		{
			Names: in(writer, "Create"),
			Effects: does(wrapperUses, createsOwned(model.Arg(1)), saves(kube.Save, model.Arg(1)), model.Changes(model.Arg(1)),
				// The server's answer is decoded as one to a Get is.
				model.Stores(model.Arg(1).Address("TypeMeta"), model.Unknown(kube.UncachedClient).Load(kube.TypeMetaField))),
		},
		{Names: in(writer, "Update"), Effects: does(wrapperUses, saves(kube.Save, model.Arg(1)), model.Changes(model.Arg(1)))},
		{Names: in(writer, "Patch"), Effects: does(wrapperUses, patches(kube.Save, model.Nothing()), model.Changes(model.Arg(1)))},
		{Names: in(writer, "Delete"), Effects: does(wrapperUses, takes(model.Arg(1)))},
		{Names: in(writer, "DeleteAllOf")},
		{Names: in(clientPkg+".StatusClient", "Status"), Effects: does(model.Returns(0, model.Unknown(kube.Subresource, model.Literal("status"))))},
		{Names: in(clientPkg+".SubResourceClientConstructor", "SubResource"), Effects: does(model.Returns(0, model.Unknown(kube.Subresource, model.Arg(0))))},
		{Names: in(subresourceWriter, "Update"), Effects: does(saves(kube.SaveStatus, model.Arg(1), model.Receiver()), model.Changes(model.Arg(1)))},
		{Names: in(subresourceWriter, "Patch"), Effects: does(patches(kube.SaveStatus, model.Receiver()), model.Changes(model.Arg(1)))},

		{Names: in(clientPkg, "RawPatch"), Effects: does(model.Emits(kube.RawPatch, model.Arg(1)))},
		{Names: in(clientPkg, "MergeFrom"), Effects: comparesWith(model.Nothing())},
		{Names: in(clientPkg, "MergeFromWithOptions", "StrategicMergeFrom"), Effects: comparesWith(model.Arg(1))},
		{
			Names:   in(clientPkg, "ObjectKeyFromObject"),
			Effects: does(model.Returns(0, model.Nothing().With("Namespace", model.Arg(0).Load(namespacePath)).With("Name", model.Arg(0).Load(namePath)))),
		},

		{Names: in(clientPkg+"/apiutil", "NewDynamicRESTMapper"), Effects: builds(builtFrom("", model.Arg(0).Deref()))},
		{
			Names: in(clientPkg+"/apiutil", "GVKForObject"),
			Effects: does(model.Returns(0, model.Unknown("").With("Kind", model.Unknown(kube.KindOfObject).With(kube.ObjectField, typeOfObject(model.Arg(0))))),
				model.Emits(kube.NeedScheme, model.Arg(1))),
		},
	},
	Shapes:    []Shape{mapperTakesClient},
	Receivers: in(clientPkg, "Client", "WithWatch", "Reader", "Writer", "StatusClient"),
	Imports:   []string{clientPkg},
}

func patches(kind model.EventKind, subresource model.Expr) model.Effect {
	patch := model.Arg(2)
	return saves(kind, model.Arg(1), subresource, patch, patch.Load(baseField), patch.Load(baseField).Load(ownersPath), patch.Load(comparisonField))
}

func comparesWith(options model.Expr) []model.Effect {
	patch := model.Nothing().With(baseField, model.Arg(0)).With(comparisonField, options)
	return does(takes(model.Arg(0)), model.Returns(0, model.New(kube.MergePatch, patch)))
}

// mapperTakesClient matches the mapper's constructor from v0.15, when it began to take an HTTP client.
func mapperTakesClient(callee model.Callee) ([]model.Effect, bool) {
	if callee.Package != runtimePkg+"client/apiutil" || !strings.HasSuffix(callee.Name, ".NewDynamicRESTMapper") {
		return nil, false
	}
	return pairsByType(callee.Signature, model.Arg(0), true), true
}
