package inventory

import (
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/trace"
)

// A memo keeps the answers to one question. The zero memo is ready for use.
type memo[K comparable, V any] map[K]V

// of returns an answer, which is worked out once. A search that comes back to the same question gets the zero value.
func (m *memo[K, V]) of(key K, find func() V) V {
	answer, known := (*m)[key]
	if known {
		return answer
	}
	if *m == nil {
		*m = memo[K, V]{}
	}
	(*m)[key] = answer
	answer = find()
	(*m)[key] = answer
	return answer
}

// answers has what every request asks again about the call that builds its client, and about its scheme. Callers change none of it.
type answers struct {
	builtWith       memo[*link.Call, []*link.Object]
	aliases, behind memo[*link.Object, []*link.Object]
	caches, inner   memo[*link.Call, []*link.Call]
	doubted         memo[*link.Call, []trace.Identity]
	presences       memo[*link.Call, presence]
	namespaces      memo[cachedKind, []trace.Alt]
}

type cachedKind struct {
	builder  *link.Call
	resource Resource
}
