package ssaquery

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
)

// FailsForCertain reports whether a return statement's last result is an error that is not nil.
func FailsForCertain(ret *ssa.Return) bool {
	if len(ret.Results) == 0 || ret.Results[len(ret.Results)-1].Type() != code.ErrorType {
		return false
	}
	err := code.Unspilled(ret.Results[len(ret.Results)-1])
	if code.IsZero(err) {
		return false
	}
	if _, concrete := err.(*ssa.MakeInterface); concrete || makesError(err) {
		return true
	}
	if b := ret.Block(); len(b.Preds) == 1 {
		subject, zero := code.EdgeTest(b.Preds[0], b)
		if followsError := subject != nil && !zero && subject.Type() == code.ErrorType; followsError {
			return subject == err || wraps(err, subject) || sameVariable(subject, err)
		}
	}
	return false
}

func sameVariable(a, b ssa.Value) bool {
	x, isLoad := a.(*ssa.UnOp)
	y, isAlsoLoad := b.(*ssa.UnOp)
	return isLoad && isAlsoLoad && x.X == y.X
}

// makesError reports whether v is built from a message, as by errors.New or fmt.Errorf.
func makesError(v ssa.Value) bool {
	call, ok := v.(*ssa.Call)
	if !ok || call.Call.StaticCallee() == nil {
		return false
	}
	name := call.Call.StaticCallee().Name()
	return name == "Errorf" || name == "New"
}

// wraps reports whether v is built from cause and a message.
func wraps(v, cause ssa.Value) bool {
	call, ok := v.(*ssa.Call)
	if !ok || len(call.Call.Args) < 2 {
		return false
	}
	return call.Call.Args[0] == cause && code.IsBasic(call.Call.Args[1].Type(), types.IsString)
}

// IsFailureCheck reports whether one side of a branch only returns an error. That is no mode to run in.
func IsFailureCheck(cond ssa.Value) bool {
	if cond.Referrers() == nil {
		return false
	}
	return slices.ContainsFunc(*cond.Referrers(), func(use ssa.Instruction) bool {
		_, isBranch := use.(*ssa.If)
		return isBranch && slices.ContainsFunc(use.Block().Succs, func(b *ssa.BasicBlock) bool {
			ret, returns := b.Instrs[len(b.Instrs)-1].(*ssa.Return)
			return returns && FailsForCertain(ret)
		})
	})
}
