package analyze

import (
	"math"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/frame"
	"github.com/kubevet/kubevet/internal/flow/interp"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/program"
	"github.com/kubevet/kubevet/internal/flow/ssabuild"
	"github.com/kubevet/kubevet/internal/flow/summarize"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/flow/transcript"
)

// maxWork bounds the alternatives that are joined, for each instruction of a function and for 200 more.
const maxWork = 2000

// An analyzer holds the transcripts of one package's functions.
type analyzer struct {
	program     *program.Package
	transcripts map[*ssa.Function]*transcript.Function
}

// Package follows the values of a package. A panic costs one function, and is named in the result.
func Package(pkg ssabuild.Package, library model.Library, imported *summary.Imports) *flow.Result {
	a := &analyzer{transcripts: map[*ssa.Function]*transcript.Function{}}
	a.program = program.New(pkg, library, imported, a.summarize)
	a.program.Contain(nil, func() {
		a.program.Build()
		a.initialiseVariables()
		for _, group := range ssabuild.RecursiveGroups(a.program.Declared) {
			a.analyzeGroup(group)
		}
	})
	return flow.NewResult(a.program, a.transcripts)
}

// summarize computes the summary and the transcript of a function. If that fails, it has neither.
func (a *analyzer) summarize(fn *ssa.Function) *summary.Function {
	var done *transcript.Function
	a.interpret(fn, func(f *frame.Frame) { done = summarize.Function(f) })
	if a.transcripts[fn] = done; done == nil {
		return nil
	}
	return done.Summary
}

// interpret runs a function and hands its frame to done. If that is too much work, it tries again without following
// calls, and with no bound: what is left grows only with the function itself.
func (a *analyzer) interpret(fn *ssa.Function, done func(*frame.Frame)) {
	budget := 200 * maxWork
	for _, b := range fn.Blocks {
		budget += len(b.Instrs) * maxWork
	}
	p := a.program
	p.Contain(fn, func() {
		if !p.Universe.Within(budget, func() { done(interp.Run(p, fn)) }) {
			p.NoteBound(fn, "work")
			p.Universe.Within(math.MaxInt, func() { done(interp.RunShallow(p, fn)) })
		}
	})
}
