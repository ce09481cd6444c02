package modelrun

import (
	"cmp"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/ssaquery"
)

func (run *modelRun) evalAll(exprs []model.Expr) []domain.Value {
	values := make([]domain.Value, len(exprs))
	for i, e := range exprs {
		values[i] = run.eval(e)
	}
	return values
}

func (run *modelRun) eval(e model.Expr) domain.Value {
	of := run.evalAll(e.Of)
	switch e.Op {
	case model.OpArg:
		if e.Index < len(run.call.Args) {
			return run.call.Args[e.Index]
		}
		return domain.Only(run.frame.Universe.Top)
	case model.OpReceiver:
		return run.call.ReceiverValue
	case model.OpResult:
		return run.results[e.Index]
	case model.OpAnswer:
		if e.Index < len(run.answers) {
			return run.answers[e.Index]
		}
		return run.frame.Universe.Anything
	case model.OpVariable:
		return domain.Only(run.frame.Universe.Named(domain.Global, e.Text, 0))
	case model.OpEntry:
		if key, known := run.entryKey(of[1]); known {
			return run.frame.Universe.Field(of[0], key)
		}
		return run.frame.Universe.Anything
	case model.OpWithEntry:
		if key, known := run.entryKey(of[1]); known {
			return of[0].With(key, of[2])
		}
		run.interpreter.Escape(of[2])
		return of[0]
	case model.OpLiteral:
		return domain.Only(run.frame.Universe.Named(domain.Const, e.Text, run.frame.Pos))
	case model.OpDeref:
		return run.frame.Memory.Load(of[0])
	case model.OpSelect:
		return run.frame.Universe.SelectPath(of[0], e.Text)
	case model.OpAddress:
		v := of[0]
		for key := range strings.SplitSeq(e.Text, ".") {
			v = run.frame.Universe.Address(v, key)
		}
		return v
	case model.OpWhole:
		var v domain.Value
		for _, r := range of[0].Refs {
			v = run.frame.Universe.Join(v, domain.Only(r.Object()))
		}
		return v
	case model.OpAnything:
		return run.frame.Universe.Anything
	case model.OpCopied:
		return of[0].AsCopy()
	case model.OpWith:
		return run.frame.Universe.WithPath(of[0], e.Text, of[1])
	case model.OpAnyOf:
		var v domain.Value
		for _, alternative := range of {
			v = run.frame.Universe.Join(v, alternative)
		}
		return v
	case model.OpWhen:
		if of[1].IsZero() {
			return domain.Value{}
		}
		return of[0]
	case model.OpFirstSet:
		if len(of) == 0 {
			of = run.variadic()
		}
		return run.frame.Universe.FirstSet(of)
	case model.OpNew:
		site := run.frame.Allocate(model.Label(e.Text))
		run.frame.Memory.Store(domain.Only(site), of[0])
		content := e.Of[0]
		if content.Op == model.OpCopied {
			content = content.Of[0]
		}
		if content.Op == model.OpDeref {
			site.CopyOf = run.eval(content.Of[0]).Only()
		}
		return domain.Only(site)
	case model.OpUnknown:
		opaque := run.frame.Site(domain.Unknown, model.Label(e.Text), 0)
		for _, v := range of {
			if a := v.Only(); a != nil && a.Kind == domain.Const && opaque.Name == "" {
				opaque.Name = a.Name
			}
			run.frame.Derive(opaque, v)
		}
		return domain.Only(opaque)
	default:
		return domain.Only(run.frame.Universe.Zero)
	}
}

// variadic returns the variadic arguments of a call one by one, where it spells them out.
func (run *modelRun) variadic() []domain.Value {
	f, c := run.frame, run.call
	if len(c.Args) == 0 {
		return nil
	}
	if c.Common == nil || ssaquery.VariadicArray(c.Common) == nil {
		return []domain.Value{f.Memory.Elements(c.Args[len(c.Args)-1])}
	}
	var values []domain.Value
	for _, store := range ssaquery.VariadicStores(ssaquery.VariadicArray(c.Common)) {
		values = append(values, f.Value(store.Val))
	}
	return values
}

// entryKey returns the field that stands for the key in an interface value.
func (run *modelRun) entryKey(key domain.Value) (field string, known bool) {
	a, goType := key.Only(), ""
	if a != nil && a.Kind == domain.Alloc {
		a, goType = run.frame.Memory.Load(key).Only(), cmp.Or(a.TypeName, "basic")
	}
	switch {
	case a == nil:
		return "", false
	case a.Root.Kind == domain.Global:
		return "$key " + a.Root.Name + " " + strings.Join(a.Path(), " "), true
	}
	return "$key " + goType + " " + a.Root.Name, goType != "" && (a.IsZero() || a.Kind == domain.Const)
}
