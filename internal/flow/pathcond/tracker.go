package pathcond

import (
	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/program"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// MaxGuards bounds the conditions that are kept on an event.
const MaxGuards = 4

// A Position is what a tracker asks of the interpretation that it serves.
type Position interface {
	// CurrentBlock returns the block that is being interpreted, or nil once the function has returned.
	CurrentBlock() *ssa.BasicBlock
	// Unrefined returns all that an operand may be, on any path.
	Unrefined(ssa.Value) domain.Value
	// Computed is unrefined for a parameter or an instruction that has been interpreted, and is otherwise empty.
	Computed(ssa.Value) domain.Value
}

// A Tracker holds the conditions on the paths through one function.
type Tracker struct {
	program  *program.Package
	fn       *ssa.Function
	at       Position
	loops    []*ssa.BasicBlock // the head of each block's innermost loop, or nil
	blocks   []blockConditions
	presumed *presumptions
}

// A blockConditions is what the last pass over a block has found out about the branches above it.
type blockConditions struct {
	conditions   *condition
	tests        map[*domain.Atom]bool // see testedAlone; nil until it is asked for
	conditional  *bool                 // see isConditional
	missesGuards *bool
}

// New returns the tracker of a function whose blocks have these innermost loops.
func New(p *program.Package, fn *ssa.Function, loops []*ssa.BasicBlock, at Position) *Tracker {
	return &Tracker{program: p, fn: fn, at: at, loops: loops, blocks: make([]blockConditions, len(fn.Blocks))}
}

// Enter starts a pass over a block. Its dominators must have had one.
func (tr *Tracker) Enter(b *ssa.BasicBlock) {
	tr.blocks[b.Index] = blockConditions{conditions: tr.conditionsOf(b)}
}

// GuardsIn returns the conditions of a block about which callers or clients may know more.
func (tr *Tracker) GuardsIn(b *ssa.BasicBlock) []summary.Guard {
	return tr.blocks[b.Index].conditions.guards()
}

// MissesGuards reports whether the current block has one that is too far above it for GuardsIn.
func (tr *Tracker) MissesGuards() bool {
	b := tr.at.CurrentBlock()
	if b == nil {
		return false
	}
	state := &tr.blocks[b.Index]
	if state.missesGuards == nil {
		state.missesGuards = new(state.conditions.hasDistantGuard())
	}
	return *state.missesGuards
}

// LastTested returns the subject of a block's nearest condition. There must be one.
func (tr *Tracker) LastTested(b *ssa.BasicBlock) ssa.Value {
	return tr.blocks[b.Index].conditions.subject
}

// Refine returns v, the value of subject, less what the conditions of the current block rule out.
func (tr *Tracker) Refine(subject ssa.Value, v domain.Value) domain.Value {
	if b := tr.at.CurrentBlock(); b != nil {
		return tr.refineBy(tr.blocks[b.Index].conditions, subject, v)
	}
	return v
}

// AsFallback marks v as a fallback, if the current block runs only where some input is zero.
func (tr *Tracker) AsFallback(v domain.Value) domain.Value {
	b := tr.at.CurrentBlock()
	return v.FallbackFor(tr.onlyIfZero(tr.blocks[b.Index].conditions, b, nil))
}

// Along returns the value that a phi has from its i'th edge.
func (tr *Tracker) Along(phi *ssa.Phi, i int) domain.Value {
	from, to, operand := phi.Block().Preds[i], phi.Block(), phi.Edges[i]
	conditions := tr.conditionsOn(from, to)
	v := tr.refineBy(conditions, operand, tr.at.Unrefined(operand))
	if tr.PresumesAgainstEdge(from, to) {
		v = tr.program.Unwitnessed(v)
	}
	return v.FallbackFor(tr.onlyIfZero(conditions, from, to))
}

// Qualify notes on an event how it depends on the branches above the current block, and takes from its arguments the
// watched constants that those branches may have ruled out.
func (tr *Tracker) Qualify(e *summary.Event) {
	e.ControlDependent = e.ControlDependent || tr.isTested(e)
	tr.refineFiltered(e)
	tr.unwitnessEvent(e)
	e.Conditional = e.Conditional || tr.isConditional()
}
