// Package malformed has directives that are wrong whatever the code does.
package malformed

var (
	a = 1 //kubevet:ignore // want `names no rule`
	b = 2 //kubevet:ignore leasenamespace // want `gives no reason`
	c = 3 //kubevet:ignore leasenamespace, triggerchan on purpose // want `has a space or an empty name`
	d = 4 //kubevet:ignore leasenamespaces on purpose // want `names "leasenamespaces", which is no rule`
	e = 5 //kubevet:disable leasenamespace on purpose // want `unknown directive "//kubevet:disable"`
	f = 6 // kubevet:ignore leasenamespace on purpose // want `space after "//"`
	g = 7 //kubevet:ignore directive on purpose // want `names "directive", which is no rule that can be silenced`
)

//kubevet:ignore leasenamespace on purpose // want `covers no code`

// An importer may pass this to an election, so the directive is not known to be idle.
//
//kubevet:ignore leasenamespace,triggerchan on purpose
const Namespace = "kube-system"

// kubevet:ignore comments need a reason, says this piece of prose.
var _ = []int{a, b, c, d, e, f, g}
