package triggerchan

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/wiring"
	"github.com/kubevet/kubevet/internal/wiring/rulefact"
)

// fallbacks has an entry for each place where a channel is made only because another was found to be nil.
var fallbacks = rulefact.NewPackageFact("triggerchan", func(pass *wiring.Pass, _ map[string][]bool) map[string][]bool {
	places := map[string][]bool{}
	for _, body := range pass.Flow.Funcs {
		for _, channel := range body.Allocs {
			if birth, born := body.Birth(channel); born && channel.Label == kube.TriggerChan {
				if made, ok := body.Instruction(birth).(*ssa.MakeChan); ok && lacksChannel(made.Block()) {
					places[pass.Flow.Position(channel.Pos).String()] = []bool{true}
				}
			}
		}
	}
	return places
})

func isFallback(pass *wiring.Pass, channel *domain.Atom) bool {
	return fallbacks.In(pass)[pass.Flow.Position(channel.Pos).String()] != nil
}

// lacksChannel reports whether a block runs only if some channel is nil.
func lacksChannel(block *ssa.BasicBlock) bool {
	for ; block != nil; block = block.Idom() {
		if len(block.Preds) != 1 {
			continue
		}
		if subject, zero := code.EdgeTest(block.Preds[0], block); subject != nil && zero {
			if _, isChannel := code.CoreType(subject.Type()).(*types.Chan); isChannel {
				return true
			}
		}
	}
	return false
}
