package models

import (
	"go/types"
	"maps"
	"slices"
	"sync"

	"github.com/kubevet/kubevet/internal/flow/model"
)

// A Library is the tables, merged for the engine.
type Library struct {
	all       Table
	calls     map[string][]model.Effect
	channels  []func(types.Type) (model.Label, bool)
	fields    map[string]bool
	receivers map[string]bool
	// assignments are keyed by owner and field. An empty owner is any struct.
	assignments map[[2]string][]model.Effect
}

// Load returns the one Library. It never changes.
var Load = sync.OnceValue(func() *Library {
	l := &Library{calls: map[string][]model.Effect{}, fields: map[string]bool{}, receivers: map[string]bool{}}
	l.all.Propagation = map[model.EventKind]model.Propagation{}
	l.all.Literals, l.assignments = map[string]model.LiteralModel{}, map[[2]string][]model.Effect{}
	for _, table := range Tables() {
		l.add(table)
	}
	return l
})

func (l *Library) add(table Table) {
	for _, call := range slices.Concat(table.Calls, table.Synthetic) {
		for _, name := range call.Names {
			l.calls[name] = slices.Concat(l.calls[name], call.Effects)
		}
	}
	for _, field := range table.Fields {
		l.fields[field] = true
	}
	for _, receiver := range table.Receivers {
		l.receivers[receiver] = true
	}
	for kind, propagation := range table.Propagation {
		l.all.Propagation[kind] = max(l.all.Propagation[kind], propagation)
	}
	if table.Channels != nil {
		l.channels = append(l.channels, table.Channels)
	}
	for name, effects := range table.Assignments {
		key := [2]string{model.Qualifier(name), model.BareName(name)}
		l.assignments[key] = slices.Concat(l.assignments[key], effects)
	}
	maps.Copy(l.all.Literals, table.Literals)
	l.all.ControlDependent = append(l.all.ControlDependent, table.ControlDependent...)
	l.all.KeepContent = append(l.all.KeepContent, table.KeepContent...)
	l.all.Followed = append(l.all.Followed, table.Followed...)
	l.all.Shapes = append(l.all.Shapes, table.Shapes...)
	l.all.Guesses = append(l.all.Guesses, table.Guesses...)
	l.all.Constants = append(l.all.Constants, table.Constants...)
	l.all.Imports = append(l.all.Imports, table.Imports...)
	l.all.Words = append(l.all.Words, table.Words...)
}

// Model implements model.Library.
func (l *Library) Model(callee model.Callee) ([]model.Effect, bool) {
	named, known := l.calls[callee.Name]
	shaped, matched := match(l.all.Shapes, callee)
	if !known && !matched {
		if callee.Signature != nil && slices.Contains(l.all.Followed, model.Qualifier(callee.Name)) {
			return withOthersEscaping(nil, callee.Signature), true
		}
		return nil, isPure(callee)
	}
	return slices.Concat(named, shaped, contextsUsed(callee)), true
}

// Guess implements model.Library.
func (l *Library) Guess(callee model.Callee) ([]model.Effect, bool) {
	effects, matched := match(l.all.Guesses, callee)
	if !matched {
		return nil, false
	}
	return withOthersEscaping(effects, callee.Signature), true
}

// withOthersEscaping adds the escape of each argument that no effect mentions.
func withOthersEscaping(effects []model.Effect, signature *types.Signature) []model.Effect {
	for i := range signature.Params().Len() {
		_, isBasic := signature.Params().At(i).Type().Underlying().(*types.Basic)
		if !isBasic && !slices.ContainsFunc(effects, func(e model.Effect) bool { return mentions(e.Args, i) }) {
			effects = append(effects, model.Escapes(model.Arg(i)))
		}
	}
	return effects
}

func match(shapes []Shape, callee model.Callee) (effects []model.Effect, matched bool) {
	if callee.Signature == nil {
		return nil, false
	}
	for _, shape := range shapes {
		if more, ok := shape(callee); ok {
			effects, matched = append(effects, more...), true
		}
	}
	return effects, matched
}

func mentions(exprs []model.Expr, arg int) bool {
	return slices.ContainsFunc(exprs, func(e model.Expr) bool { return e.Op == model.OpArg && e.Index == arg || mentions(e.Of, arg) })
}

// Assignment implements model.Library.
func (l *Library) Assignment(owner, field string) []model.Effect {
	if effects, ok := l.assignments[[2]string{owner, field}]; ok {
		return effects
	}
	return l.assignments[[2]string{"", field}]
}

// Literal implements model.Library.
func (l *Library) Literal(typeName string) model.LiteralModel { return l.all.Literals[typeName] }

// WatchesTests implements model.Library.
func (l *Library) WatchesTests(kind model.EventKind) bool {
	return slices.Contains(l.all.ControlDependent, kind)
}

// WatchesField implements model.Library.
func (l *Library) WatchesField(owner, field string) bool {
	return l.fields[owner+".*"] || field != "" && l.fields[owner+"."+field]
}

// WatchesReceiver implements model.Library.
func (l *Library) WatchesReceiver(typeName string) bool {
	return l.receivers[typeName] || isGeneratedDependency(typeName)
}

// WatchesChannel implements model.Library.
func (l *Library) WatchesChannel(element types.Type) (model.Label, bool) {
	for _, watches := range l.channels {
		if label, ok := watches(element); ok {
			return label, true
		}
	}
	return "", false
}

// WatchesConstant implements model.Library.
func (l *Library) WatchesConstant(text string) bool { return slices.Contains(l.all.Constants, text) }

// Propagation implements model.Library.
func (l *Library) Propagation(kind model.EventKind) model.Propagation { return l.all.Propagation[kind] }

// KeepsContent implements model.Library.
func (l *Library) KeepsContent(kind model.EventKind) bool {
	return slices.Contains(l.all.KeepContent, kind)
}

// IsTriggerImport reports whether importing a package makes one in another module worth analysing.
func (l *Library) IsTriggerImport(path string) bool { return slices.Contains(l.all.Imports, path) }

// TriggerWords returns the identifiers and constants that make a package in another module worth analysing.
func (l *Library) TriggerWords() []string { return slices.Concat(l.all.Words, l.all.Constants) }
