package flow_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/kubevet/kubevet/internal/flow/domain"
)

var seeds = flag.Uint64("seeds", 100, "programs in each row of TestDifferential")

// A verdict compares what the engine says of a value with what it can really be.
type verdict int

const (
	exact   verdict = iota
	unknown         // the engine says that it may be something else
	stale           // it has a witness that cannot occur
	wrong           // it lacks a true value, and claims to know them all
)

func (v verdict) String() string { return [...]string{"exact", "unknown", "stale", "wrong"}[v] }

func judge(v domain.Value, truth map[string]bool) verdict {
	found, result := map[string]bool{}, exact
	for _, r := range v.Refs {
		switch {
		case r.IsUnknown():
			result = unknown
		case !truth[r.Name]:
			return stale
		}
		found[r.Name] = true
	}
	if result == exact && len(found) < len(truth) {
		return wrong
	}
	return result
}

func judgeSample(t *testing.T, s sample) (worst verdict, detail string) {
	body := analyzed(t, s.sources...)
	note := func(v verdict, what string, got domain.Value, truth map[string]bool) {
		if v > worst {
			worst, detail = v, fmt.Sprintf("%s is %v, not %v", what, got, truth)
		}
	}
	uses := slices.Collect(body.Of(use))
	for i, truth := range s.fields {
		note(judge(uses[i].Args[0], truth), fmt.Sprint("field ", i), uses[i].Args[0], truth)
	}
	// A constant that a helper gives to lib.See itself is that helper's business, and is not propagated.
	for e := range body.Of(seen) {
		if judge(e.Args[0], s.seen) == stale {
			note(stale, "what is seen", e.Args[0], s.seen)
		}
	}
	return worst, detail
}

// TestDifferential generates programs together with their meanings. Each is analysed in one package,
// and split over two, which puts its summaries through the codec.
func TestDifferential(t *testing.T) {
	for _, row := range []struct {
		name     string
		features feature
		allowed  verdict
	}{
		{"stores and helpers", 0, exact},
		{"callbacks", callbacks, exact},
		{"visitors", visitors, exact},
		{"interface getters", getters, exact},
		{"defer", defers | getters, exact},
		{"generics", generics | getters, exact},
		{"branches", branches | callbacks | visitors | getters, exact},
		{"loops", loops | branches, exact},
		{"loops of callbacks", loops | callbacks | visitors | getters, unknown},
		{"aliases", aliases, unknown},
		{"captures", visitors | captures, unknown},
		{"all", ^feature(0), unknown},
	} {
		t.Run(row.name, func(t *testing.T) {
			t.Parallel()
			counts := map[verdict]int{}
			var shortest string
			for seed := range *seeds {
				for _, split := range []bool{false, true} {
					s := generate(seed, row.features, split)
					v, detail := judgeSample(t, s)
					counts[v]++
					report := fmt.Sprintf("seed %d is %s: %s\n%s", seed, v, detail, strings.Replace(strings.Join(s.sources, ""), prelude, "", 1))
					if v > row.allowed && (shortest == "" || len(report) < len(shortest)) {
						shortest = report
					}
				}
			}
			if t.Log(counts); shortest != "" {
				t.Error(shortest)
			}
		})
	}
}

func TestGenericMethodCallOnACapturedPointer(t *testing.T) {
	body := analyzed(t, "package p\nimport \"lib\"\n"+prelude+`
func set[P I](a P) { a.SetS("new") }
func G(a, b *T) {
	a.S = "old"
	func() {
		for lib.Cond() { set(a); if lib.Cond() { a.S = "newer" }; b.U = a.S }
	}()
}
func F() { a, b := &T{}, &T{U: "first"}; G(a, b); lib.Use(b.U) }`)
	got := slices.Collect(body.Of(use))[0].Subject()
	if v := judge(got, map[string]bool{"first": true, "new": true, "newer": true}); v != exact {
		t.Errorf("%v is %s", got, v)
	}
}
