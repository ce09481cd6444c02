package cachemutation

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// An origin says whose memory a value leads to: a cache's, or else a parameter's.
type origin struct {
	Cache *inventory.Place `json:"c,omitempty"`
	Param int              `json:"p,omitempty"`
	// Holds says that the value is a copy or a list of the function's own, and only what is loaded from it is shared.
	Holds bool `json:"h,omitempty"`
	// Loaded says that a reference was loaded on the way from the parameter.
	Loaded bool `json:"l,omitempty"`

	from ssa.Value // the call or the parameter
}

// A tracer follows values back to their origins.
type tracer struct {
	*summaries
	known map[ssa.Value]*origin
}

func newTracer(all *summaries) *tracer { return &tracer{all, map[ssa.Value]*origin{}} }

// trace returns nil for a value that is the function's own on any path, or that comes from out of sight.
func (t *tracer) trace(v ssa.Value) *origin {
	if v == nil {
		return nil
	}
	if _, isBasic := v.Type().Underlying().(*types.Basic); isBasic {
		return nil
	}
	o, known := t.known[v]
	if !known {
		t.known[v] = nil
		o = t.originOf(v)
		t.known[v] = o
	}
	return o
}

func (t *tracer) originOf(v ssa.Value) *origin {
	switch at := v.(type) {
	case *ssa.Parameter:
		return &origin{Param: code.IndexOf(at), Holds: !code.IsReference(at.Type()), from: at}
	case *ssa.Phi:
		return t.common(slices.DeleteFunc(slices.Clone(at.Edges), func(edge ssa.Value) bool { return edge == v }))
	case *ssa.Call:
		return t.result(at)
	case *ssa.Extract:
		if step, ok := at.Tuple.(*ssa.Next); ok {
			return loaded(t.trace(step.Iter.(*ssa.Range).X), v.Type())
		} else if at.Index == 0 {
			return asValue(t.trace(at.Tuple), v.Type())
		}
	case *ssa.TypeAssert:
		// A store of the program's own may hold anything.
		if o := t.trace(at.X); o != nil && (o.Cache == nil || api.IsObject(at.AssertedType)) {
			return asValue(o, at.AssertedType)
		}
	case *ssa.MakeInterface, *ssa.ChangeInterface, *ssa.ChangeType, *ssa.Slice, *ssa.FieldAddr, *ssa.IndexAddr:
		return t.trace(*v.(ssa.Instruction).Operands(nil)[0])
	case *ssa.Field:
		return loaded(t.trace(at.X), v.Type())
	case *ssa.Lookup:
		if tuple, ok := v.Type().(*types.Tuple); ok {
			return loaded(t.trace(at.X), tuple.At(0).Type())
		}
		return loaded(t.trace(at.X), v.Type())
	case *ssa.UnOp:
		if at.Op == token.MUL {
			return t.load(at)
		}
	case *ssa.Alloc, *ssa.FreeVar:
		return t.variable(code.Variable(v))
	}
	return nil
}

func asValue(o *origin, t types.Type) *origin {
	if o == nil || code.IsReference(t) {
		return o
	}
	return loaded(o, t)
}

// loaded returns the origin of what is read from memory of that origin.
func loaded(o *origin, t types.Type) *origin {
	if o == nil {
		return nil
	}
	inner := *o
	inner.Holds, inner.Loaded = !code.IsReference(t), o.Loaded || code.IsReference(t)
	return &inner
}

// common returns the origin that all the values have, apart from nil.
func (t *tracer) common(values []ssa.Value) (first *origin) {
	for _, v := range values {
		if code.IsZero(v) {
			continue
		}
		o := t.trace(v)
		if first = cmp.Or(first, o); o == nil || o.Holds != first.Holds || (o.Cache == nil || first.Cache == nil) && o.from != first.from {
			return nil
		}
	}
	return first
}

func (t *tracer) stored(variable ssa.Value) *origin {
	var values []ssa.Value
	for _, store := range code.StoresTo(variable) {
		values = append(values, store.Val)
	}
	return t.common(values)
}

func (t *tracer) load(at *ssa.UnOp) *origin {
	if code.Variable(at.X) != nil && code.IsReference(at.Type()) {
		return t.stored(at.X)
	}
	o, path := t.trace(at.X), code.PathOf(at.X)
	switch {
	case o == nil, isReplaced(path) && (o.Holds || o.Cache == nil):
		return nil
	case o.Holds && path.Fields == "Items.": // a list has a slice of its own
		return o
	}
	return loaded(o, at.Type())
}

// isReplaced reports whether anything is stored in a field, or in one on the way to it.
func isReplaced(field code.Path) bool {
	if field.Fields == "" || field.Fields == code.Element+"." {
		return false
	}
	var replaces func(address ssa.Value, rest string) bool
	replaces = func(address ssa.Value, rest string) bool {
		return slices.ContainsFunc(code.Uses(address), func(use ssa.Instruction) bool {
			if store, ok := use.(*ssa.Store); ok {
				return store.Addr == address && rest != field.Fields
			}
			inner, ok := use.(*ssa.FieldAddr)
			if !ok {
				return false
			}
			after, isOnTheWay := strings.CutPrefix(rest, code.FieldName(inner.X.Type(), inner.Field)+".")
			return isOnTheWay && replaces(inner, after)
		})
	}
	return replaces(field.Root, field.Fields)
}

// variable returns the origin of a struct variable: it holds a shallow copy.
func (t *tracer) variable(variable *ssa.Alloc) *origin {
	if variable == nil || code.IsReference(code.Pointee(variable.Type())) {
		return nil
	}
	for _, use := range code.Uses(variable) {
		box, ok := use.(*ssa.MakeInterface)
		if !ok {
			continue
		}
		for _, use := range code.Uses(box) {
			if call, ok := code.CallOf(use); ok && skipsCopy(call) {
				return &origin{Cache: new(t.PlaceOf(call.Pos())), Holds: true, from: call.Value()}
			}
		}
	}
	return t.stored(variable)
}

// skipsCopy reports whether a call asks controller-runtime's cache for its own objects.
func skipsCopy(call code.Call) bool {
	request, ok := api.RequestOf(call)
	return ok && request.Refills && call.Value() != nil && slices.ContainsFunc(code.Elements(call.Last()), func(option ssa.Value) bool {
		value, isConstant := code.Resolve(option).(*ssa.Const)
		return api.TypeOf(option) == api.Client+".UnsafeDisableDeepCopyOption" && isConstant && !code.IsZero(value)
	})
}

func (t *tracer) result(at *ssa.Call) *origin {
	call, _ := code.CallOf(at)
	results := call.Common().Signature().Results()
	if results.Len() == 0 || !code.IsReference(results.At(0).Type()) {
		return nil
	}
	callee, isKnown := t.Of(call.Callee)
	switch _, isList := results.At(0).Type().Underlying().(*types.Slice); {
	case !isKnown && isCacheRead(call):
		return &origin{Cache: new(t.PlaceOf(at.Pos())), Holds: isList, from: at}
	case call.Is(api.MetaV1, "GetLabels", "GetAnnotations", "GetFinalizers", "GetOwnerReferences") && call.Callee != nil:
		return loaded(t.trace(call.Arg(0)), at.Type())
	case callee.Result == nil:
		return nil
	case callee.Result.Cache != nil:
		return &origin{Cache: callee.Result.Cache, Holds: callee.Result.Holds, from: at}
	}
	o := t.trace(call.Arg(callee.Result.Param))
	if callee.Result.Loaded {
		o = loaded(o, results.At(0).Type())
	}
	if callee.Result.Holds {
		return nil
	}
	return o
}

// isCacheRead matches the methods of generated listers, also those added by hand, and of client-go's stores.
func isCacheRead(call code.Call) bool {
	signature := call.Common().Signature()
	if call.Arg(0) == nil || signature.Results().Len() == 0 {
		return false
	}
	if call.Package == api.Cache {
		return slices.Contains([]string{"Get", "GetByKey", "List", "ByIndex", "Index"}, call.Method)
	}
	result := signature.Results().At(0).Type()
	if list, ok := result.Underlying().(*types.Slice); ok {
		result = list.Elem()
	}
	isLister := strings.Contains(call.Package+"/", "/listers/") && (strings.HasSuffix(call.Owner, "Lister") || call.Package == "k8s.io/client-go/listers")
	return isLister && api.IsObject(result)
}
