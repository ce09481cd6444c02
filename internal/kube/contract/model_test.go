package contract

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
	"testing"

	"github.com/kubevet/kubevet/internal/flow/model"
)

// A reading type-checks a model against a real signature. A nil type is one that the signature
// does not tell, such as the content of a field that only models know.
type reading struct {
	model.Callee
	release *release
	faults  []fault
	// fields are those that the model names and the library has, as "import/path.Type.Field".
	fields []string
	slots  []slot
}

// A fault is a difference between a model and a library.
type fault struct {
	subject string // a field, or else the function
	problem string
}

// A slot is one argument of an event, other than the receiver of the call.
type slot struct {
	kind  model.EventKind
	index int
	typ   types.Type
	param string // the parameter's name, if the argument is one
}

func read(in *release, callee model.Callee, effects []model.Effect) *reading {
	r := &reading{Callee: callee, release: in}
	for _, effect := range effects {
		r.effect(effect)
	}
	return r
}

func (r *reading) fail(format string, args ...any) types.Type {
	r.faults = append(r.faults, fault{r.Name, fmt.Sprintf(format, args...)})
	return nil
}

func (r *reading) effect(e model.Effect) {
	if e.Condition != nil {
		r.expr(*e.Condition)
	}
	args := r.exprs(e.Args)
	switch e.Op {
	case model.OpReturn:
		r.assign(r.at(r.Signature.Results(), e.Index, "result"), args[0])
	case model.OpStore:
		r.assign(r.deref(args[0]), args[1])
	case model.OpRun, model.OpRunLater:
		r.run(args[0], e.Method, args[1:])
	case model.OpEmit:
		for i, arg := range e.Args {
			if arg.Op == model.OpReceiver {
				continue // it has no position to get wrong
			}
			s := slot{kind: e.Kind, index: i, typ: args[i]}
			if arg.Op == model.OpArg && arg.Index < r.Signature.Params().Len() {
				s.param = r.Signature.Params().At(arg.Index).Name()
			}
			r.slots = append(r.slots, s)
		}
	}
}

func (r *reading) exprs(exprs []model.Expr) []types.Type {
	all := make([]types.Type, len(exprs))
	for i, e := range exprs {
		all[i] = r.expr(e)
	}
	return all
}

func (r *reading) expr(e model.Expr) types.Type {
	of := r.exprs(e.Of)
	switch e.Op {
	case model.OpArg:
		return r.at(r.Signature.Params(), e.Index, "argument")
	case model.OpResult:
		return r.at(r.Signature.Results(), e.Index, "result")
	case model.OpReceiver:
		if r.Receiver == nil {
			return r.fail("has no receiver")
		}
		return r.Receiver
	case model.OpDeref:
		return r.deref(of[0])
	case model.OpSelect:
		return r.field(of[0], e.Text)
	case model.OpAddress:
		return pointerTo(r.field(r.deref(of[0]), e.Text))
	case model.OpWith:
		if slices.Contains(lentFields, model.TypeName(of[0])+"."+e.Text) {
			return nil // it has become another type
		}
		r.assign(r.field(of[0], e.Text), of[1])
		return of[0]
	case model.OpWhen:
		return of[0]
	case model.OpAnyOf, model.OpFirstSet:
		if i := slices.IndexFunc(of, isConcrete); i >= 0 {
			for _, other := range of {
				r.assign(of[i], other)
			}
			return of[i]
		}
	}
	return nil
}

func (r *reading) at(tuple *types.Tuple, i int, what string) types.Type {
	if i >= tuple.Len() {
		return r.fail("has no %s %d", what, i)
	}
	return tuple.At(i).Type()
}

func isConcrete(t types.Type) bool { return t != nil && !types.IsInterface(t) }

func pointerTo(t types.Type) types.Type {
	if t == nil {
		return nil
	}
	return types.NewPointer(t)
}

// deref follows the engine, for which a slice, a map or an interface points to its content. Here that keeps the same type.
func (r *reading) deref(t types.Type) types.Type {
	if t == nil {
		return nil
	}
	switch underlying := t.Underlying().(type) {
	case *types.Pointer:
		return underlying.Elem()
	case *types.Slice, *types.Map, *types.Interface:
		return t
	}
	return r.fail("is modelled with a pointer where it has %s", t)
}

func fieldsOf(t types.Type) map[string]types.Type {
	declared, ok := t.Underlying().(*types.Struct)
	if !ok {
		return nil
	}
	fields := map[string]types.Type{}
	for field := range declared.Fields() {
		fields[field.Name()] = field.Type()
	}
	return fields
}

func (r *reading) field(t types.Type, path string) types.Type {
	for name := range strings.SplitSeq(path, ".") {
		if t == nil || strings.HasPrefix(name, "$") {
			return nil
		}
		t = r.member(t, name)
	}
	return t
}

// member returns the type of one field. An interface has the fields of the structs that implement it.
func (r *reading) member(t types.Type, name string) types.Type {
	holders := []types.Type{t}
	switch underlying := t.Underlying().(type) {
	case *types.Struct:
	case *types.Interface:
		if holders = r.release.implementers(t); holders == nil {
			return nil
		}
	default:
		if container, ok := underlying.(interface{ Elem() types.Type }); ok && name == model.Element {
			return container.Elem()
		}
		return r.fail("is modelled with a field %s where it has %s", name, t)
	}
	qualified := model.TypeName(t) + "." + name
	for _, holder := range holders {
		if field := fieldsOf(holder)[name]; field != nil {
			r.fields = append(r.fields, qualified)
			return field
		}
	}
	if !slices.Contains(lentFields, qualified) {
		r.faults = append(r.faults, fault{qualified, "does not exist, and the model of " + r.Name + " names it"})
	}
	return nil
}

// assign compares concrete types by name, so that a generic type matches its instances.
func (r *reading) assign(to, from types.Type) {
	if !isConcrete(to) || !isConcrete(from) || types.AssignableTo(from, to) {
		return
	}
	if name := model.TypeName(to); name == "" || name != model.TypeName(from) {
		r.fail("is modelled with %s where it has %s", from, to)
	}
}

func (r *reading) run(callee types.Type, method string, args []types.Type) {
	if callee != nil && method != "" {
		object, _, _ := types.LookupFieldOrMethod(callee, true, nil, method)
		if object == nil {
			r.fail("is modelled to call %s, which %s does not have", method, callee)
			return
		}
		callee = object.Type()
	}
	if !isConcrete(callee) {
		return
	}
	signature, ok := callee.Underlying().(*types.Signature)
	if !ok {
		r.fail("is modelled to call %s, which is no function", callee)
		return
	}
	for i, arg := range args {
		r.assign(r.at(signature.Params(), i, "callback with a parameter"), arg)
	}
}

func TestReadingFindsFaults(t *testing.T) {
	r := must(loadLibraries())(t).newest()
	const name = clientGo + "rest.AddUserAgent" // func(*Config, string) *Config
	object, _, err := r.lookup(name)
	c, ok := callee(name, object, nil)
	if !ok {
		t.Fatalf("no %s: %v", name, err)
	}
	config, text := model.Arg(0), model.Arg(1)
	if faults := read(r, c, []model.Effect{model.Stores(config.Address("UserAgent"), text), model.Returns(0, config)}).faults; faults != nil {
		t.Errorf("a correct model has faults: %v", faults)
	}
	for want, effect := range map[string]model.Effect{
		"has no argument 2":      model.Escapes(model.Arg(2)),
		"has no result 1":        model.Returns(1, config),
		"has no receiver":        model.Escapes(model.Receiver()),
		"Config.CAData does not": model.Escapes(config.Load("CAData")), // a path must name the embedded struct
		"a pointer where it has": model.Escapes(text.Deref()),
		"with string where it":   model.Returns(0, text),
		"where it has float32":   model.Stores(config.Address("QPS"), text),
		"which is no function":   model.Runs(text),
		"call Start, which":      model.RunsLater(config, "Start"),
	} {
		if faults := read(r, c, []model.Effect{effect}).faults; !strings.Contains(fmt.Sprint(faults), want) {
			t.Errorf("got the faults %v, want one with %q", faults, want)
		}
	}
}
