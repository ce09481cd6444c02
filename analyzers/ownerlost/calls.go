package ownerlost

import (
	"strings"

	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube/kinds"
)

// hasMutateFunction reports whether a Save event is of a call that fetches the object first, and
// then lets a function change it.
func hasMutateFunction(write *summary.Event) bool {
	return strings.HasPrefix(kinds.BareName(write.Name), "CreateOr")
}
