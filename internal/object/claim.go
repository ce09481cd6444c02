package object

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/wiring"
)

// MayBeClaimedBy reports whether an event may be kept to the one holder that the held object names. A claim is a test of a
// single reference in the held object against the holder's identity. It is enough that a branch past the event depends on
// a claim at all, and can be taken when the claim fails. Helpers know the two objects only by their types.
func MayBeClaimedBy(pass *wiring.Pass, e *summary.Event, held, holder *domain.Atom) bool {
	if held.Type() == "" || held.Type() == holder.Type() {
		return false
	}
	way := []token.Pos{pass.Flow.Local(e.Pos), pass.Flow.Local(e.Origin)}
	for _, hop := range e.Calls() {
		way = append(way, pass.Flow.Local(hop.Pos))
	}
	c := &claims{slicer: newSlicer(pass.Flow), held: held.Type(), holder: holder.Type(), seen: map[ssa.Value]bool{}}
	c.failing = code.Assumption{Result: c.resultIfFailing, Comparison: c.comparisonIfFailing}
	for _, body := range pass.Flow.Funcs {
		for call := range code.Calls(body.Func) {
			isOnWay := call.Pos().IsValid() && slices.Contains(way, call.Pos())
			if isOnWay && c.guard(call.Block()) {
				return true
			}
		}
	}
	return false
}

// claims is one search for those between the types held and holder. It ends at the first that it finds.
type claims struct {
	slicer
	held, holder string
	// failing assumes that the held object names some other holder.
	failing code.Assumption
	seen    map[ssa.Value]bool
}

// guard reports whether a claim that fails may keep a block from running.
func (c *claims) guard(block *ssa.BasicBlock) bool {
	bypasses := code.Bypasses(block)
	for _, bypass := range bypasses {
		if c.failing.RulesOutEdge(bypass.Block(), bypass.To) {
			continue
		}
		if c.decide(bypass.Cond) {
			return true
		}
		// A claim that fails may leave the last word to another test, such as whether the reference is set at all.
		for outer := range code.Branches(bypass.Block()) {
			isJudged := slices.ContainsFunc(bypasses, func(other code.Bypass) bool { return other.If == outer })
			if !isJudged && !code.TestsError(bypass.Cond) && c.decide(outer.Cond) {
				return true
			}
		}
	}
	return false
}

// decide reports whether a claim goes into a value, or picks among its alternatives.
func (c *claims) decide(v ssa.Value) bool {
	if variable := code.Variable(v); variable != nil {
		v = variable
	}
	if c.seen[v] {
		return false
	}
	c.seen[v] = true
	if isClaim, _ := c.judge(v); isClaim {
		return true
	}
	inputs, _ := c.inputs(v)
	return slices.ContainsFunc(inputs, c.decide) || slices.ContainsFunc(c.pickers(v), c.decide)
}

// judge reports whether a value is a claim, and what it is if that fails.
func (c *claims) judge(v ssa.Value) (isClaim bool, ifFailing code.Nilness) {
	switch v := v.(type) {
	case *ssa.BinOp:
		if code.IsEquality(v) && c.relates([]ssa.Value{v.X, v.Y}, c.isIdentity, c.isHolder) {
			return true, code.NilnessOf(v.Op == token.EQL)
		}
	case *ssa.Call:
		call, results := code.Describe(v), v.Call.Signature().Results()
		if c.isHelper(call) || results.Len() == 0 || slices.ContainsFunc(call.Args, isContext) {
			break
		}
		// Code out of sight may compare what it is given. Much of it takes both objects for other ends, such as to ask if
		// either is paused, so that counts only where its yes leads on.
		isPredicate := code.IsBasic(results.At(0).Type(), types.IsBoolean)
		if (isPredicate || code.IsError(v.Type())) && c.relates(call.Args, c.isIdentity) {
			return true, code.MaybeZero
		}
		if isPredicate && c.relates(call.Args, c.isHolder) {
			return true, code.Zero
		}
	}
	return false, code.MaybeZero
}

func isContext(v ssa.Value) bool { return v != nil && typeOf(v) == "context.Context" }

func (c *claims) comparisonIfFailing(comparison *ssa.BinOp) code.Nilness {
	_, outcome := c.judge(comparison)
	return outcome
}

func (c *claims) resultIfFailing(call *ssa.Call, index int) code.Nilness {
	if isClaim, outcome := c.judge(call); isClaim && index == 0 {
		return outcome
	}
	var results []ssa.Value
	for _, exit := range c.exitsOf(call) {
		if !c.failing.RulesOut(exit.Block()) {
			results = append(results, exit.Results[index])
		}
	}
	return c.failing.Common(results)
}

// relates reports whether one of some values is made from a single reference, and another from one of these parts of the holder.
func (c *claims) relates(values []ssa.Value, ofHolder ...func(objectPart) bool) bool {
	isOfHolder := func(p objectPart) bool {
		return slices.ContainsFunc(ofHolder, func(test func(objectPart) bool) bool { return test(p) })
	}
	var references, names []int
	for i, v := range values {
		parts := c.partsIn(v)
		if slices.ContainsFunc(parts, c.isReference) {
			references = append(references, i)
		}
		if slices.ContainsFunc(parts, isOfHolder) {
			names = append(names, i)
		}
	}
	isOneValue := len(references) == 1 && slices.Equal(references, names)
	return references != nil && names != nil && !isOneValue
}

// isReference reports whether a part of the held object may name just one other. A list of owners has one controller.
func (c *claims) isReference(p objectPart) bool {
	isList := strings.Contains(p.path, code.Element) && !strings.HasPrefix(p.path, "OwnerReferences.")
	return p.goType == c.held && !isList && !slices.Contains([]string{"Name.", "Namespace.", "UID."}, p.path)
}

func (c *claims) isIdentity(p objectPart) bool {
	if p.goType == api.ReconcileRequest {
		return !strings.HasSuffix(p.path, "Namespace.")
	}
	return p.goType == c.holder && (p.path == "Name." || p.path == "UID.")
}

func (c *claims) isHolder(p objectPart) bool { return p == objectPart{goType: c.holder} }
