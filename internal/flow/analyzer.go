package flow

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"
	"math"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/ssabuild"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// An analyzer holds the state of the analysis of one package.
type analyzer struct {
	universe    *domain.Universe
	library     model.Library
	types       *typeTable
	source      *ssabuild.Source
	pkg         *ssa.Package
	path        string
	fieldSuffix string // ends the keys of this package's unexported fields
	imported    *summary.Imports
	positions   summary.Positions

	clock *domain.Atom // see tick

	names       map[*ssa.Function]string
	objectNames map[*types.Func]string
	functions   map[string]*ssa.Function // those with bodies, by name
	declared    []*ssa.Function          // those of the source, in its order
	summaries   map[*ssa.Function]*summary.Function
	running     map[*ssa.Function]bool
	decoded     map[string]*summary.Function
	models      map[modelKey]cachedModel
	infoOf      map[*ssa.Function]*FuncInfo
	infos       []*FuncInfo

	constants       map[*ssa.Const]domain.Pos
	globals         map[*ssa.Global]*domain.Atom
	variables       map[string]*summary.Function // their first values
	loadedVariables map[*domain.Atom]bool
	initialValues   map[*domain.Atom]domain.Value
	initialising    bool

	fieldUses map[string][]fieldUse
	callers   map[passage][]caller
	priors    map[*domain.Atom][]model.EventKind
	failures  []string
	bounds    map[domain.Hop]bool
}

type modelKey struct {
	name      string
	signature *types.Signature
}

type cachedModel struct {
	effects []model.Effect
	ok      bool
}

// Analyze follows the values of a package. A panic costs one function, and is named in the result.
func Analyze(pkg ssabuild.Package, library model.Library, imported *summary.Imports) *Result {
	a := &analyzer{
		universe: domain.NewUniverse(), library: library, types: newTypeTable(library), source: &ssabuild.Source{Package: pkg},
		path: pkg.Types.Path(), fieldSuffix: "@" + pkg.Types.Path(), imported: imported,
		positions: summary.Positions{Fset: pkg.Fset, Index: map[token.Position]domain.Pos{}},
		names:     map[*ssa.Function]string{}, objectNames: map[*types.Func]string{}, functions: map[string]*ssa.Function{},
		summaries: map[*ssa.Function]*summary.Function{}, running: map[*ssa.Function]bool{}, decoded: map[string]*summary.Function{},
		models: map[modelKey]cachedModel{}, infoOf: map[*ssa.Function]*FuncInfo{}, constants: map[*ssa.Const]domain.Pos{},
		globals: map[*ssa.Global]*domain.Atom{}, variables: map[string]*summary.Function{}, loadedVariables: map[*domain.Atom]bool{},
		initialValues: map[*domain.Atom]domain.Value{}, priors: map[*domain.Atom][]model.EventKind{}, bounds: map[domain.Hop]bool{},
	}
	a.clock = a.universe.Add(&domain.Atom{Kind: domain.Func})
	a.contain(nil, a.analyzePackage)
	return a.result()
}

func (a *analyzer) analyzePackage() {
	a.pkg = a.source.Build(a.library)
	if a.source.Giant.IsValid() {
		a.bounds[domain.Hop{Pos: domain.Pos(a.source.Giant), Subject: "reached the bound on branches in a function"}] = true
	}
	functions := a.sourceFunctions()
	a.declared = functions
	a.initialiseVariables(functions)
	for _, group := range ssabuild.RecursiveGroups(functions) {
		a.analyzeGroup(group)
	}
	for _, fn := range functions {
		if body := a.infoOf[fn]; body != nil {
			a.infos = append(a.infos, body)
		}
	}
	a.notePriorUses()
}

// contain runs work, and records a panic as a failure of fn, or with nil of the package.
func (a *analyzer) contain(fn *ssa.Function, work func()) {
	defer func() {
		if cause := recover(); cause != nil {
			name := a.path
			if fn != nil {
				name = a.nameOf(fn)
			}
			a.failures = append(a.failures, fmt.Sprintf("internal error in %s: %v", name, cause))
		}
	}()
	work()
}

// interpretFunction runs a function and hands its frame to done. If that is too much work, it tries
// again without following calls, and with no bound: what is left grows only with the function itself.
func (a *analyzer) interpretFunction(fn *ssa.Function, done func(*frame)) {
	try := func(budget int, shallow bool) (finished bool) {
		outerWork, outerBudget, outerLost, outerPassed := a.universe.Work, a.universe.Budget, a.universe.Lost, a.universe.Passed
		defer func() {
			a.universe.Work, a.universe.Budget, a.universe.Lost, a.universe.Passed = outerWork, outerBudget, outerLost, outerPassed
			if cause := recover(); cause != nil && cause != (domain.OverBudget{}) {
				panic(cause)
			}
		}()
		a.universe.Work, a.universe.Budget, a.universe.Lost, a.universe.Passed = 0, budget, nil, ""
		f := a.newFrame(fn)
		f.shallow = shallow
		f.run()
		done(f)
		return true
	}
	budget := 200 * maxWork
	for _, b := range fn.Blocks {
		budget += len(b.Instrs) * maxWork
	}
	a.contain(fn, func() {
		if !try(budget, false) {
			a.noteBound(fn, "work")
			try(math.MaxInt, true)
		}
	})
}

// sourceFunctions names the functions that have bodies, and returns them in the order of the source.
func (a *analyzer) sourceFunctions() []*ssa.Function {
	var declared []*ssa.Function
	for _, member := range a.pkg.Members {
		switch member := member.(type) {
		case *ssa.Function:
			declared = append(declared, member)
		case *ssa.Type:
			if named, ok := member.Type().(*types.Named); ok {
				for method := range named.Methods() {
					declared = append(declared, a.pkg.Prog.FuncValue(method))
				}
			}
		}
	}
	declared = slices.DeleteFunc(declared, func(fn *ssa.Function) bool { return fn == nil || fn.Blocks == nil })
	// Files are added to a file set in any order, so positions alone are not the same on each run.
	slices.SortFunc(declared, func(f, g *ssa.Function) int {
		p, q := a.source.Fset.File(f.Pos()), a.source.Fset.File(g.Pos())
		if p != nil && q != nil && p != q {
			return strings.Compare(p.Name(), q.Name())
		}
		return cmp.Compare(f.Pos(), g.Pos())
	})
	var functions []*ssa.Function
	var add func(*ssa.Function)
	add = func(fn *ssa.Function) {
		a.nameOf(fn)
		functions = append(functions, fn)
		for _, literal := range fn.AnonFuncs {
			add(literal)
		}
	}
	for _, fn := range declared {
		add(fn)
	}
	return functions
}

func (a *analyzer) objectName(fn *types.Func) string {
	name, ok := a.objectNames[fn]
	if !ok {
		name = model.FuncName(fn)
		a.objectNames[fn] = name
	}
	return name
}

func (a *analyzer) nameOf(fn *ssa.Function) string {
	if origin := fn.Origin(); origin != nil {
		fn = origin
	}
	name, ok := a.names[fn]
	if ok {
		return name
	}
	object, _ := fn.Object().(*types.Func)
	switch {
	case fn.Parent() != nil:
		name = a.nameOf(fn.Parent()) + strings.TrimPrefix(fn.Name(), fn.Parent().Name())
	case object == nil || fn.Signature.Recv() == nil && strings.HasPrefix(fn.Name(), "init#"):
		name = fn.Pkg.Pkg.Path() + "." + fn.Name()
	case fn.Synthetic == "" || fn.Blocks == nil:
		name = a.objectName(object)
	case strings.HasSuffix(fn.Name(), "$bound"):
		name = a.objectName(object) + "$bound"
	case fn.Signature.Recv() == nil:
		name = model.TypeName(fn.Params[0].Type()) + "." + object.Name() + "$thunk"
	default: // a wrapper, for a promoted method or a pointer receiver
		name = model.TypeName(fn.Signature.Recv().Type()) + "." + object.Name() + "$wrapper"
	}
	a.names[fn] = name
	if fn.Blocks != nil && a.functions[name] == nil {
		a.functions[name] = fn
	}
	return name
}

func (a *analyzer) model(callee model.Callee) ([]model.Effect, bool) {
	key := modelKey{callee.Name, callee.Signature}
	cached, ok := a.models[key]
	if !ok {
		cached.effects, cached.ok = a.library.Model(callee)
		a.models[key] = cached
	}
	return cached.effects, cached.ok
}

// summaryNamed returns the summary of a function of this package or an import, or nil.
func (a *analyzer) summaryNamed(name string) *summary.Function {
	if fn := a.functions[name]; fn != nil {
		if _, known := a.summaries[fn]; !known && !a.running[fn] {
			a.analyze(fn)
		}
		return a.summaries[fn]
	}
	if s := a.variables[name]; s != nil {
		return s
	}
	s, ok := a.decoded[name]
	if !ok {
		if data := a.imported.Find(name); data != nil {
			s = a.codec().Decode(name, data)
		}
		a.decoded[name] = s
	}
	return s
}

// methodSummary returns the summary of a method of a named type, or nil.
func (a *analyzer) methodSummary(typeName, method string) *summary.Function {
	if typeName == "" {
		return nil
	}
	if s := a.summaryNamed(typeName + "." + method); s != nil {
		return s
	}
	if t := a.types.byName[typeName]; t != nil {
		for selection := range a.types.methodSets.MethodSet(t).Methods() {
			if selection.Obj().Name() == method && len(selection.Index()) > 1 {
				if wrapper := a.pkg.Prog.MethodValue(selection); wrapper != nil {
					return a.summaryNamed(a.nameOf(wrapper))
				}
			}
		}
	}
	return a.summaryNamed(typeName + "." + method + "$wrapper")
}

// analyze computes the summary and the body of a function. If that fails, it has neither.
func (a *analyzer) analyze(fn *ssa.Function) {
	var s *summary.Function
	var body *FuncInfo
	a.running[fn] = true
	a.interpretFunction(fn, func(f *frame) { s, body = f.summarize() })
	delete(a.running, fn)
	a.summaries[fn], a.infoOf[fn] = s, body
}

func (a *analyzer) noteBound(fn *ssa.Function, what string) {
	a.noteLoss(domain.Pos(fn.Pos()), "reached the bound on "+what+" in "+model.ShortName(a.nameOf(fn)))
}

func (a *analyzer) noteLoss(pos domain.Pos, cause string) {
	a.bounds[domain.Hop{Pos: pos, Subject: cause}] = true
}

func (a *analyzer) codec() *summary.Codec {
	return &summary.Codec{Universe: a.universe, Positions: &a.positions, Priors: a.priors, IsModelled: a.library.IsModelled}
}
