package trace

import "math"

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
}

// maxInterim bounds the answers of one circle that are found a second time.
const maxInterim = 200

func newCircle[K comparable, V any](unknown []V) *circle[K, V] {
	return &circle[K, V]{answers: map[K][]V{}, waitsFor: map[K]int{}, lacking: math.MaxInt, unknown: unknown}
}

func (c *circle[K, V]) answer(t *Tracer, key K, find func() []V) []V {
	if answer, known := c.answers[key]; known {
		if depth, waits := c.waitsFor[key]; waits {
			c.lacking = min(c.lacking, depth)
		}
		return answer
	} else if t.depth > maxDepth {
		return c.unknown
	}
	outer, start := c.lacking, len(c.interim)
	c.answers[key], c.waitsFor[key], c.lacking = nil, t.depth, math.MaxInt
	t.depth++
	answer := find()
	t.depth--
	if c.answers[key] = answer; c.lacking < t.depth {
		c.waitsFor[key], c.interim, c.lacking = c.lacking, append(c.interim, key), min(c.lacking, outer)
		return answer
	}
	delete(c.waitsFor, key)
	c.forget(c.interim[start:])
	c.interim, c.lacking = c.interim[:start], outer
	return answer
}

func (c *circle[K, V]) forget(keys []K) {
	for _, key := range keys {
		if delete(c.waitsFor, key); len(keys) <= maxInterim {
			delete(c.answers, key)
		} else if c.answers[key] == nil {
			c.answers[key] = c.unknown
		}
	}
}
