package trace

import (
	"math"
	"slices"

	"github.com/kubevet/kubevet/internal/cond"
)

// A circle keeps the answers that are unions right where a walk comes back to a question that is still open, as it does
// for an object that a loop copies. That question adds nothing to itself. But the answers on the way lack it, so they
// hold only until it is answered.
type circle[K comparable, V any] struct {
	answers map[K][]V
	// waitsFor has, for each answer that is not final, the depth of the outermost open question that it lacks.
	waitsFor map[K]int
	interim  []K
	// lacking is the same for the answer that is being found.
	lacking int
	// unknown is the answer past a bound.
	unknown []V
	join    func(all, more []V, when cond.Cond) []V
	depth   int
}

// The bounds on the answers of one circle that are found a second time, and on how many steps back a walk goes.
const (
	maxInterim = 20
	maxSteps   = 4000
)

func newCircle[K comparable, V any](unknown []V, join func(all, more []V, when cond.Cond) []V) *circle[K, V] {
	return &circle[K, V]{answers: map[K][]V{}, waitsFor: map[K]int{}, lacking: math.MaxInt, unknown: unknown, join: join}
}

func (c *circle[K, V]) answer(key K, find func() []V) []V {
	if answer, known := c.answers[key]; known {
		if depth, waits := c.waitsFor[key]; waits {
			c.lacking = min(c.lacking, depth)
		}
		return answer
	} else if c.depth > maxSteps {
		return c.unknown
	}
	outer, start := c.lacking, len(c.interim)
	c.answers[key], c.waitsFor[key], c.lacking = nil, c.depth, math.MaxInt
	c.depth++
	answer := find()
	c.depth--
	if c.answers[key] = answer; c.lacking < c.depth {
		c.waitsFor[key], c.interim, c.lacking = c.lacking, append(c.interim, key), min(c.lacking, outer)
		return answer
	}
	delete(c.waitsFor, key)
	c.settle(c.interim[start:], answer)
	c.interim, c.lacking = c.interim[:start], outer
	return answer
}

// settle makes the answers on a circle final. On a long one, each is taken to have all that goes round it.
func (c *circle[K, V]) settle(keys []K, round []V) {
	for _, key := range keys {
		if delete(c.waitsFor, key); len(keys) <= maxInterim {
			delete(c.answers, key)
		} else {
			c.answers[key] = c.join(slices.Clone(c.answers[key]), round, cond.Always)
		}
	}
}
