package models

import (
	"go/types"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

// In informerTable a factory, the accessors in factory.Core().V1().Pods() and the informers that they hand out are
// all one object. Whoever holds any of them can request or run an informer.
var informerTable = Table{
	Calls:   []Call{{Names: in(string(kube.InformerFactory), "Start"), Effects: does(starts, wrapperUses)}},
	Shapes:  []Shape{factoryConstructor},
	Guesses: []Shape{informerConstructor, factoryMethod, informerAccessor},
	Imports: []string{clientGo + "informers"},
}

func interfaceHas(t types.Type, names ...string) bool {
	methods, ok := t.Underlying().(*types.Interface)
	if !ok {
		return false
	}
	found := 0
	for method := range methods.Methods() {
		for _, name := range names {
			if method.Name() == name {
				found++
			}
		}
	}
	return found == len(names)
}

func isFactory(t types.Type) bool {
	return interfaceHas(t, "Start", "WaitForCacheSync", "ForResource") && strings.HasSuffix(model.TypeName(t), "SharedInformerFactory")
}

func isAccessor(t types.Type) bool { return interfaceHas(t, "Informer", "Lister") }

// leadsToAccessor matches an accessor, and the interfaces of an API version and group above it.
func leadsToAccessor(t types.Type, levels int) bool {
	if isAccessor(t) {
		return true
	}
	methods, ok := t.Underlying().(*types.Interface)
	isLevel := ok && methods.NumMethods() > 0 && strings.HasSuffix(model.TypeName(t), ".Interface")
	if !isLevel || levels == 0 {
		return false
	}
	first := methods.Method(0).Signature()
	return first.Params().Len() == 0 && first.Results().Len() == 1 && leadsToAccessor(first.Results().At(0).Type(), levels-1)
}

// factoryConstructor matches the constructors that are declared beside a factory's type.
func factoryConstructor(callee model.Callee) ([]model.Effect, bool) {
	results := callee.Signature.Results()
	if callee.Receiver != nil || results.Len() != 1 || !isFactory(results.At(0).Type()) {
		return nil, false
	}
	path := model.Qualifier(model.TypeName(results.At(0).Type()))
	return does(makes(kube.InformerFactory)), strings.HasPrefix(callee.Name, path+".New")
}

func factoryMethod(callee model.Callee) ([]model.Effect, bool) {
	if callee.Receiver == nil || !isFactory(callee.Receiver) {
		return nil, false
	}
	switch name := model.BareName(callee.Name); {
	case strings.HasPrefix(name, "Start"):
		return does(starts, wrapperUses), true
	case name == "ForResource":
		return does(model.Emits(kube.Request, model.Receiver(), model.Arg(0).Select("Resource")), returnsSelf), true
	case name == "InformerFor":
		return does(model.Emits(kube.Request, model.Receiver(), model.Nothing()), returnsSelf), true
	case callee.Signature.Params().Len() == 0 && callee.Signature.Results().Len() == 1:
		return does(returnsSelf), types.IsInterface(callee.Signature.Results().At(0).Type())
	}
	return nil, true
}

func informerAccessor(callee model.Callee) ([]model.Effect, bool) {
	const groupAndVersion = 2
	if callee.Receiver == nil || callee.Signature.Results().Len() != 1 || !leadsToAccessor(callee.Receiver, groupAndVersion) {
		return nil, false
	}
	if !isAccessor(callee.Receiver) {
		return does(returnsSelf), true
	}
	declarer, name := model.Qualifier(callee.Name), model.BareName(callee.Name)
	use := model.Emits(kube.Request, model.Receiver())
	if strings.HasSuffix(declarer, ".GenericInformer") {
		use = relies // ForResource has made the request
	}
	if name == "Lister" {
		return does(use), true
	}
	return does(use, returnsSelf), strings.HasSuffix(name, "Informer")
}

// informerConstructor matches the functions that make a standalone informer: those of tools/cache, and
// the generated ones, which take indexers or options.
func informerConstructor(callee model.Callee) ([]model.Effect, bool) {
	name := model.BareName(callee.Name)
	params, results := callee.Signature.Params(), callee.Signature.Results()
	hasTheName := strings.HasPrefix(name, "New") && strings.Contains(name, "Informer")
	if !hasTheName || callee.Receiver != nil || params.Len() == 0 {
		return nil, false
	}
	isInformer := func(t types.Type) bool { return interfaceHas(t, "Run", "HasSynced") }
	switch {
	case results.Len() == 2 && callee.Package == kube.ToolsCache && isInformer(results.At(1).Type()):
		// The store and the handler come with the controller.
		return does(model.Returns(1, model.New(kube.Informer, model.Nothing())), model.Emits(kube.Rely, model.Returned(1))), true
	case results.Len() != 1 || !isInformer(results.At(0).Type()) && !isAccessor(results.At(0).Type()):
		return nil, false
	case callee.Package == kube.ToolsCache && isInformer(params.At(0).Type()):
		return does(model.Returns(0, model.Arg(0))), true // a typed view
	}
	known := callee.Package == kube.ToolsCache
	for param := range params.Variables() {
		t := model.TypeName(param.Type())
		known = known || strings.HasSuffix(t, "Indexers") || strings.HasSuffix(t, "/internalinterfaces.InformerOptions")
	}
	return does(makes(kube.Informer)), known
}
