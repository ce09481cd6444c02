package models

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

// predicateTable says which predicates lie before which watches. When they are called is in controllerTable.
var predicateTable = Table{
	Calls: []Call{
		{Names: in(runtimePkg+"predicate", "And"), Effects: does(model.Returns(0, combined(kube.AllPredicates, model.Arg(0))))},
		{Names: in(runtimePkg+"predicate", "Or"), Effects: does(model.Returns(0, combined(kube.AnyPredicate, model.Arg(0))))},
		{
			Names:   in(runtimePkg+"builder", "WithPredicates"),
			Effects: does(model.Returns(0, model.Unknown("").With(optionField, combined(kube.AllPredicates, model.Arg(0))))),
		},
	},
	Synthetic:        []Call{{Names: slices.Concat(predicateMethods(kube.AllPredicates), predicateMethods(kube.AnyPredicate))}},
	Shapes:           []Shape{builderWatch, builderFilter, kindSource, objectFunction},
	ControlDependent: []model.EventKind{kube.Filter},
	KeepContent:      []model.EventKind{kube.Filter},
}

// A builder keeps its watches and its event filters, since each of those covers each of these in any order.
const (
	watchesPath      = "$watches." + model.Element
	watchedTypesPath = "$watchedTypes." + model.Element
	filtersPath      = "$filters." + model.Element
	filterLeavesPath = "$filterLeaves." + model.Element

	optionField = "$predicates" // of what WithPredicates returns
	leavesField = "$leaves"     // all that a combined predicate is built from
)

func predicateMethods(label model.Label) []string {
	return in(string(label), "Create", "Update", "Delete", "Generic")
}

func combined(label model.Label, list model.Expr) model.Expr {
	return model.New(label, model.Nothing().With(kube.PartsField, list).With(leavesField, leavesOf(list.Elements())))
}

func leavesOf(predicates model.Expr) model.Expr {
	return model.AnyOf(predicates, predicates.Load(leavesField))
}

func watched(object, handler model.Expr) model.Expr {
	return model.New(kube.Watched, model.Nothing().With(kube.TypeField, typeOfObject(object)).
		With(kube.HandlerTypeField, handler.TypeOf("")).With(kube.OnUpdateField, handler.Load("UpdateFunc")))
}

func isBuilderMethod(callee model.Callee, names ...string) bool {
	isBuilder := callee.Package == runtimePkg+"builder" && callee.Receiver != nil && !strings.Contains(callee.Name, "Webhook")
	return isBuilder && slices.Contains(names, model.BareName(callee.Name))
}

func builderWatch(callee model.Callee) ([]model.Effect, bool) {
	if !isBuilderMethod(callee, "For", "Owns", "Watches", "WatchesMetadata") {
		return nil, false
	}
	last, object, handler := callee.Signature.Params().Len()-1, model.Arg(0), model.Nothing()
	if last > 1 {
		handler = model.Arg(1)
	}
	watch, goType, builder := watched(object, handler), typeOfObject(object), model.Receiver()
	own := model.Arg(last).Elements().Load(optionField)
	return does(
		model.Stores(builder.Address(watchesPath), watch),
		model.Stores(builder.Address(watchedTypesPath), goType),
		model.Emits(kube.Filter, watch, own, goType, leavesOf(own), object).If(model.Arg(last)),
		model.Emits(kube.Filter, watch, builder.Load(filtersPath), goType, builder.Load(filterLeavesPath)).If(builder.Load(filtersPath)),
	), true
}

func builderFilter(callee model.Callee) ([]model.Effect, bool) {
	filter, builder := model.New(kube.EventFilter, model.Nothing().With(kube.PartsField, model.Arg(0))), model.Receiver()
	return does(
		model.Stores(builder.Address(filtersPath), filter),
		model.Stores(builder.Address(filterLeavesPath), leavesOf(model.Arg(0))),
		model.Emits(kube.Filter, builder.Load(watchesPath), filter, builder.Load(watchedTypesPath), leavesOf(model.Arg(0))),
	), isBuilderMethod(callee, "WithEventFilter")
}

// kindSource matches source.Kind from v0.18, when it began to take the handler and the predicates.
func kindSource(callee model.Callee) ([]model.Effect, bool) {
	isKind := slices.Contains(in(runtimePkg+"source", "Kind", "TypedKind"), callee.Name)
	object, predicates := model.Arg(1), model.Arg(3)
	filter := model.Emits(kube.Filter, watched(object, model.Arg(2)), combined(kube.AllPredicates, predicates),
		typeOfObject(object), leavesOf(predicates.Elements()), object)
	return does(filter.If(predicates)), isKind && callee.Signature.Params().Len() == 4
}

// objectFunction matches the functions that make a handler or a predicate of a function of one object.
func objectFunction(callee model.Callee) ([]model.Effect, bool) {
	name := model.BareName(callee.Name)
	isHandler := callee.Package == runtimePkg+"handler" && strings.HasSuffix(name, "FromMapFunc")
	isPredicate := callee.Package == runtimePkg+"predicate" && strings.HasSuffix(name, "PredicateFuncs")
	return does(model.Emits(kube.Handle, model.Arg(0), model.Literal(kube.OnEvent))), isHandler || isPredicate
}
