package kube

import (
	"go/types"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/kubevet/kubevet/internal/flow"
)

// A Library is the tables, merged for the engine.
type Library struct {
	all       Table
	calls     map[string][]flow.Effect
	channels  []func(types.Type) (flow.Label, bool)
	fields    map[string]bool
	receivers map[string]bool
	// assignments are keyed by owner and field. An empty owner is any struct.
	assignments map[[2]string][]flow.Effect
}

// Load returns the one Library. It never changes.
var Load = sync.OnceValue(func() *Library {
	l := &Library{calls: map[string][]flow.Effect{}, fields: map[string]bool{}, receivers: map[string]bool{}}
	l.all.Lifting = map[flow.EventKind]flow.Lifting{}
	l.all.Literals, l.assignments = map[string]flow.LiteralModel{}, map[[2]string][]flow.Effect{}
	for _, table := range Tables() {
		l.add(table)
	}
	return l
})

func (l *Library) add(table Table) {
	for _, call := range slices.Concat(table.Calls, table.Made) {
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
	for kind, lifting := range table.Lifting {
		l.all.Lifting[kind] = max(l.all.Lifting[kind], lifting)
	}
	if table.Channels != nil {
		l.channels = append(l.channels, table.Channels)
	}
	for name, effects := range table.Assignments {
		dot := strings.LastIndexByte(name, '.')
		key := [2]string{name[:dot], name[dot+1:]}
		l.assignments[key] = slices.Concat(l.assignments[key], effects)
	}
	maps.Copy(l.all.Literals, table.Literals)
	l.all.Tested = append(l.all.Tested, table.Tested...)
	l.all.Shapes = append(l.all.Shapes, table.Shapes...)
	l.all.Guesses = append(l.all.Guesses, table.Guesses...)
	l.all.Constants = append(l.all.Constants, table.Constants...)
	l.all.Imports = append(l.all.Imports, table.Imports...)
	l.all.Words = append(l.all.Words, table.Words...)
}

// Model implements flow.Library.
func (l *Library) Model(callee flow.Callee) ([]flow.Effect, bool) {
	named, known := l.calls[callee.Name]
	shaped, matched := match(l.all.Shapes, callee)
	if !known && !matched {
		return nil, isInert(callee)
	}
	return slices.Concat(named, shaped, contextsUsed(callee)), true
}

// Guess implements flow.Library.
func (l *Library) Guess(callee flow.Callee) ([]flow.Effect, bool) {
	effects, matched := match(l.all.Guesses, callee)
	if !matched {
		return nil, false
	}
	for i := range callee.Signature.Params().Len() {
		_, isBasic := callee.Signature.Params().At(i).Type().Underlying().(*types.Basic)
		if !isBasic && !slices.ContainsFunc(effects, func(e flow.Effect) bool { return mentions(e.Args, i) }) {
			effects = append(effects, flow.Escapes(flow.Arg(i)))
		}
	}
	return effects, true
}

func match(shapes []Shape, callee flow.Callee) (effects []flow.Effect, matched bool) {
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

func mentions(exprs []flow.Expr, arg int) bool {
	return slices.ContainsFunc(exprs, func(e flow.Expr) bool { return e.Op == flow.OpArg && e.Index == arg || mentions(e.Of, arg) })
}

// Assignment implements flow.Library.
func (l *Library) Assignment(owner, field string) []flow.Effect {
	if effects, ok := l.assignments[[2]string{owner, field}]; ok {
		return effects
	}
	return l.assignments[[2]string{"", field}]
}

// Literal implements flow.Library.
func (l *Library) Literal(typeName string) flow.LiteralModel { return l.all.Literals[typeName] }

// WatchesTests implements flow.Library.
func (l *Library) WatchesTests(kind flow.EventKind) bool { return slices.Contains(l.all.Tested, kind) }

// WatchesField implements flow.Library.
func (l *Library) WatchesField(owner, field string) bool {
	return l.fields[owner+".*"] || field != "" && l.fields[owner+"."+field]
}

// WatchesReceiver implements flow.Library.
func (l *Library) WatchesReceiver(typeName string) bool {
	return l.receivers[typeName] || isGeneratedDependency(typeName)
}

// WatchesChannel implements flow.Library.
func (l *Library) WatchesChannel(element types.Type) (flow.Label, bool) {
	for _, watches := range l.channels {
		if label, ok := watches(element); ok {
			return label, true
		}
	}
	return "", false
}

// WatchesConstant implements flow.Library.
func (l *Library) WatchesConstant(text string) bool { return slices.Contains(l.all.Constants, text) }

// Lifting implements flow.Library.
func (l *Library) Lifting(kind flow.EventKind) flow.Lifting { return l.all.Lifting[kind] }

// SetsDefaults implements flow.Library. The names are those that Kubernetes' generators look for.
func (*Library) SetsDefaults(function string) bool {
	return strings.HasPrefix(function, "SetDefaults_") || strings.HasPrefix(function, "SetObjectDefaults_")
}

// Converts implements flow.Library.
func (*Library) Converts(function string) bool {
	return strings.HasPrefix(function, "autoConvert_") || strings.HasPrefix(function, "Convert_")
}

// IsTelltaleImport reports whether importing a package makes one in another module worth analysing.
func (l *Library) IsTelltaleImport(path string) bool { return slices.Contains(l.all.Imports, path) }

// TelltaleWords returns the identifiers and constants that make a package in another module worth analysing.
func (l *Library) TelltaleWords() []string { return slices.Concat(l.all.Words, l.all.Constants) }
