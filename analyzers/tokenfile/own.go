package tokenfile

import (
	"go/ast"
	"go/constant"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/wiring"
)

// isPodsOwn reports whether a token is computed by, or for, a function that names the pod's own token
// file. The file that wins then holds the same account.
func isPodsOwn(pass *wiring.Pass, write *flow.Event) bool {
	return write.Args[1].All(func(token flow.Ref) bool {
		return token.Kind == flow.Opaque && slices.ContainsFunc(append(token.Calls[:], token.Pos), func(pos flow.Pos) bool {
			return namesPodToken(pass, pos)
		})
	})
}

func namesPodToken(pass *wiring.Pass, pos flow.Pos) bool {
	function, _ := wiring.InnermostFunction(pass.Syntax(pass.Flow.Local(pos)))
	if function == nil {
		return false
	}
	for node := range ast.Preorder(function) {
		if e, ok := node.(ast.Expr); ok {
			if path := pass.TypesInfo.Types[e].Value; path != nil && path.Kind() == constant.String &&
				strings.HasSuffix(constant.StringVal(path), kube.PodTokenFile) {
				return true
			}
		}
	}
	return false
}
