package cond_test

import (
	"testing"

	"github.com/kubevet/kubevet/internal/cond"
)

func TestDefaultsAreReadAsProgramsDo(t *testing.T) {
	for _, c := range []struct {
		fallback string
		test     cond.Test
		text     string
		want     cond.Truth
	}{
		{"Fast", cond.Is, "fast", cond.True},
		{"Fast", cond.Is, "slow", cond.False},
		{"pods, nodes", cond.Has, "nodes", cond.True},
		{"pods;nodes", cond.Has, "nodes", cond.True},
		{"tier=web", cond.Has, "web", cond.True},
		{"apps/v1,v1", cond.Has, "apps/v1", cond.True},
		{"pods,nodes", cond.Has, "node", cond.False},
	} {
		atom := cond.Atom{Value: cond.Value{Source: cond.Flag, Name: "f", Default: c.fallback}, Test: c.test, Text: c.text}
		if got := atom.Eval(cond.Defaults); got != c.want {
			t.Errorf("%s, with the default %q: got %d, want %d", atom, c.fallback, got, c.want)
		}
	}
}
