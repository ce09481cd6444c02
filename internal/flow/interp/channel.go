package interp

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

func (it *interpreter) watchesChannel(t types.Type) (model.Label, bool) {
	channel, ok := code.CoreType(t).(*types.Chan)
	if !ok {
		return "", false
	}
	if code.IsTypeParam(channel.Elem()) {
		return "", true // a generic helper may be given a watched channel
	}
	return it.Program.Library.WatchesChannel(channel.Elem())
}

func (it *interpreter) send(channel, x ssa.Value, among domain.Value) {
	if _, watched := it.watchesChannel(channel.Type()); watched {
		it.Emit(&summary.Event{Kind: model.Send, Args: []domain.Value{it.Value(channel), among}})
	}
	it.Note(model.Sends)
	it.escapeTyped(x)
}

func (it *interpreter) receive(channel ssa.Value, among domain.Value) {
	if _, watched := it.watchesChannel(channel.Type()); watched {
		it.Emit(&summary.Event{Kind: model.Receive, Args: []domain.Value{it.Value(channel), among}})
	}
}

func (it *interpreter) selects(instruction *ssa.Select) {
	var among domain.Value
	for _, state := range instruction.States {
		among = it.Universe.Join(among, it.Value(state.Chan))
	}
	for _, state := range instruction.States {
		it.Pos = domain.Pos(state.Pos)
		if state.Dir == types.SendOnly {
			it.send(state.Chan, state.Send, among)
		} else {
			it.receive(state.Chan, among)
		}
	}
	if instruction.Blocking {
		it.waitFor(among)
	}
}

// waitFor notes a wait for any of some channels. It can last for any time if other code has one of them.
func (it *interpreter) waitFor(channels domain.Value) {
	traits := model.Waits
	for _, r := range channels.Refs {
		if _, escaped := it.Escaped.At[r.Atom]; escaped || r.IsSymbolic() {
			traits |= model.Lingers
		}
	}
	it.Note(traits)
}
