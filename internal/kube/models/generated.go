package models

import (
	"go/types"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

// generatedTable is of the code that Kubernetes' generators write, in client-go and in any project. It goes by signature.
var generatedTable = Table{
	Shapes:      []Shape{deepCopy, typedClient, typedLister},
	Guesses:     []Shape{takesConfig, otherLister},
	Receivers:   in(clientGo+"kubernetes", "Interface", "Clientset"),
	Propagation: map[model.EventKind]model.Propagation{kube.CreateOwned: model.PropagateDerived, kube.RawPatch: model.PropagateDerived},
}

// typedClient matches the methods of a generated client for one kind, with or without a context.
func typedClient(callee model.Callee) ([]model.Effect, bool) {
	method, params, results := model.BareName(callee.Name), callee.Signature.Params(), callee.Signature.Results()
	if !isGenerated(callee.Receiver, "Interface", "Watch") || results.Len() != 2 || params.Len() == 0 {
		return nil, false
	}
	first := 0
	if model.TypeName(params.At(0).Type()) == "context.Context" {
		first++
	}
	result, arg := results.At(0).Type(), model.Arg(first)
	savesResult := saves(kube.Save, model.Returned(0)) // the result is the written object too
	switch {
	case method == "List" && holdsItems(result):
		// Only the list itself loses its kind, but the server sends none with the items of a built-in one.
		label := kube.Fetched
		if strings.HasPrefix(model.TypeName(result), "k8s.io/api/") {
			label = kube.FetchedBare
		}
		return does(model.Returns(0, model.Unknown(label))), true
	case !kube.IsAPIObject(result):
	case method == "Get":
		return does(returnsFetched(result, arg), model.Emits(kube.Fetch, model.Returned(0))), true
	case method == "Patch":
		return does(model.Emits(kube.RawPatch, arg), returnsFetched(result, arg)), true
	case method == "Create":
		return does(createsOwned(arg), saves(kube.Save, arg), returnsFetched(result, model.Nothing()), savesResult), true
	case method == "Update":
		return does(saves(kube.Save, arg), returnsFetched(result, model.Nothing()), savesResult), true
	case method == "UpdateStatus":
		return does(saves(kube.SaveStatus, arg), returnsFetched(result, model.Nothing())), true
	}
	return nil, false
}

// typedLister matches Get and List of a generated lister.
func typedLister(callee model.Callee) ([]model.Effect, bool) {
	params, results := callee.Signature.Params(), callee.Signature.Results()
	if !isGenerated(callee.Receiver, "Lister", "List") || results.Len() != 2 || params.Len() != 1 {
		return nil, false
	}
	result, method := results.At(0).Type(), model.BareName(callee.Name)
	if list, ok := result.(*types.Slice); ok && method == "List" && kube.IsAPIObject(list.Elem()) {
		return does(model.Returns(0, model.Unknown(labelOf(list.Elem()), cacheOf(callee)))), true
	}
	return does(returnsListed(callee, model.Arg(0))), method == "Get" && kube.IsAPIObject(result)
}

// otherLister matches the methods that are added to generated listers by hand, and the generic ones below them.
func otherLister(callee model.Callee) ([]model.Effect, bool) {
	results := callee.Signature.Results()
	if callee.Receiver == nil || results.Len() == 0 || !strings.Contains(callee.Package+"/", "/listers/") {
		return nil, false
	}
	if !strings.HasSuffix(model.TypeName(callee.Receiver), "Lister") && callee.Package != clientGo+"listers" {
		return nil, false
	}
	if list, ok := results.At(0).Type().Underlying().(*types.Slice); ok {
		return does(model.Returns(0, model.Unknown(labelOf(list.Elem()), cacheOf(callee)))), kube.IsAPIObject(list.Elem())
	}
	return does(returnsListed(callee, model.Nothing())), kube.IsAPIObject(results.At(0).Type())
}

// isListerPackage tells the packages of listers from one that has an interface of its own by such a name.
func isListerPackage(path string) bool {
	return strings.Contains(path+"/", "/listers/") || strings.HasPrefix(path, clientGo)
}

func cacheOf(lister model.Callee) model.Expr {
	if isListerPackage(lister.Package) {
		return model.Unknown(kube.FromLister)
	}
	return model.Nothing()
}

// returnsListed is returnsFetched for a lister.
func returnsListed(lister model.Callee, name model.Expr) model.Effect {
	result := lister.Signature.Results().At(0).Type()
	if !isListerPackage(lister.Package) {
		return returnsFetched(result, name)
	}
	content := fetched(labelOf(result), model.Nothing(), name)
	content.Of = append(content.Of, cacheOf(lister))
	return model.Returns(0, model.AnyOf(model.Nothing(), model.New(kube.Cached, content)))
}

// returnsFetched returns a new object, or the nil that comes with an error.
func returnsFetched(t types.Type, name model.Expr) model.Effect {
	return model.Returns(0, model.AnyOf(model.Nothing(), model.New("", fetched(labelOf(t), model.Nothing(), name))))
}

func labelOf(t types.Type) model.Label {
	if strings.HasPrefix(model.TypeName(t), metaPkg) {
		return kube.Fetched // unstructured and metadata-only objects keep their kind
	}
	return kube.FetchedBare
}

// isGenerated reports whether t is an interface with the name and the method that a generator gives it.
func isGenerated(t types.Type, suffix, method string) bool {
	isInterface := t != nil && types.IsInterface(t)
	return isInterface && strings.HasSuffix(model.TypeName(t), suffix) && kube.HasMember(t, method)
}

func holdsItems(t types.Type) bool {
	return kube.HasMember(t, "Items") && kube.HasMember(t, "GetContinue")
}

// isGeneratedDependency reports whether a type is a lister, or a clientset's client for one group.
func isGeneratedDependency(typeName string) bool {
	return strings.Contains(typeName, "/listers/") && strings.HasSuffix(typeName, "Lister") ||
		strings.Contains(typeName, "/typed/") && strings.HasSuffix(typeName, "Interface")
}

// clientConstructors end the names of the functions that read a config and keep nothing of it.
// Generated clientsets have the same ones in every project.
var clientConstructors = []string{"ForConfig", "ForConfigOrDie", "ForConfigAndClient", "RESTClientFor", "RESTClientForGVK"}

// takesConfig matches the calls that are handed a config, and pairs it with what is passed beside it.
func takesConfig(callee model.Callee) ([]model.Effect, bool) {
	configs := paramsOf(callee.Signature, kube.RESTConfig)
	if len(configs) == 0 || !mayBuildClient(callee.Signature) {
		return nil, false
	}
	isConstructor := slices.ContainsFunc(clientConstructors, func(suffix string) bool { return strings.HasSuffix(callee.Name, suffix) })
	var effects []model.Effect
	if len(configs) == 1 {
		effects = pairsByType(callee.Signature, configs[0], isConstructor)
	}
	for _, config := range configs {
		if effects = append(effects, onConfig(kube.UseConfig, config)); !isConstructor {
			effects = append(effects, model.Escapes(config))
		} else {
			effects = append(effects, model.Emits(kube.NeedConfig, config))
		}
	}
	if callee.Receiver != nil {
		effects = append(effects, model.Escapes(model.Receiver()))
	}
	return effects, true
}

// mayBuildClient leaves out the functions that only adjust a config, as options do.
func mayBuildClient(signature *types.Signature) bool {
	for result := range signature.Results().Variables() {
		if name := model.TypeName(result.Type()); name != kube.RESTConfig && result.Type() != types.Universe.Lookup("error").Type() {
			return true
		}
	}
	return len(paramsOf(signature, kube.HTTPClientType)) > 0
}
