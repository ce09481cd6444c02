package models

import (
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/api"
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

// The arguments of a client's requests.
var (
	wantedKey, toGet   = argumentAt(api.RuntimeGet.Key), argumentAt(api.RuntimeGet.Object)
	sentPatch, toPatch = argumentAt(api.RuntimePatch.Patch), argumentAt(api.RuntimePatch.Object)

	toList   = argumentAt(api.RuntimeList.Object)
	toCreate = argumentAt(api.RuntimeCreate.Object)
	toUpdate = argumentAt(api.RuntimeUpdate.Object)
	toDelete = argumentAt(api.RuntimeDelete.Object)
)

// argumentAt takes one of api.Positions, which count the receiver.
func argumentAt(position int) model.Expr { return model.Arg(position - 1) }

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
			Names: in(reader, api.RuntimeGet.Name),
			Effects: does(model.Stores(toGet, model.AnyOf(toGet.Deref(),
				fetched(kube.Fetched, wantedKey.Select("Namespace"), wantedKey.Select("Name")).
					With("TypeMeta", model.Receiver().Load(kube.TypeMetaField)))),
				wrapperUses,
				model.Emits(kube.Fetch, toGet, model.Arg(3).Elements())),
		},
		{Names: in(reader, api.RuntimeList.Name), Effects: does(model.Changes(toList), wrapperUses, model.Emits(kube.Fetch, toList, model.Arg(2).Elements()))},
		{
			Names: in(writer, api.RuntimeCreate.Name),
			Effects: does(wrapperUses, createsOwned(toCreate), saves(kube.Save, toCreate), model.Changes(toCreate),
				// The server's answer is decoded as one to a Get is.
				model.Stores(toCreate.Address("TypeMeta"), model.Unknown(kube.UncachedClient).Load(kube.TypeMetaField))),
		},
		{Names: in(writer, api.RuntimeUpdate.Name), Effects: does(wrapperUses, saves(kube.Save, toUpdate), model.Changes(toUpdate))},
		{Names: in(writer, api.RuntimePatch.Name), Effects: does(wrapperUses, patches(kube.Save, model.Nothing()), model.Changes(toPatch))},
		{Names: in(writer, api.RuntimeDelete.Name), Effects: does(wrapperUses, takes(toDelete))},
		{Names: in(writer, api.RuntimeDeleteAllOf.Name)},
		{Names: in(clientPkg+".StatusClient", "Status"), Effects: does(model.Returns(0, model.Unknown(kube.Subresource, model.Literal("status"))))},
		{Names: in(clientPkg+".SubResourceClientConstructor", "SubResource"), Effects: does(model.Returns(0, model.Unknown(kube.Subresource, model.Arg(0))))},
		{Names: in(subresourceWriter, api.RuntimeUpdate.Name), Effects: does(saves(kube.SaveStatus, toUpdate, model.Receiver()), model.Changes(toUpdate))},
		{Names: in(subresourceWriter, api.RuntimePatch.Name), Effects: does(patches(kube.SaveStatus, model.Receiver()), model.Changes(toPatch))},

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
	patch := sentPatch
	return saves(kind, toPatch, subresource, patch, patch.Load(baseField), patch.Load(baseField).Load(ownersPath), patch.Load(comparisonField))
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
