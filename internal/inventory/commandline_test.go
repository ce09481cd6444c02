package inventory_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/wiring/facts"
)

// commandsOf returns those of a program in which some groups of commands all have each other as children, or only one leaf.
func commandsOf(m *meter, groups int, areNested bool) []string {
	var list strings.Builder
	for i := range groups {
		fmt.Fprintf(&list, "{Use: `group%d`}, ", i)
	}
	m.write("main.go", fmt.Sprintf(`package main

import (
	"github.com/spf13/cobra"
	"k8s.io/client-go/rest"
)

func main() {
	run := func(*cobra.Command, []string) { _, _ = rest.InClusterConfig() }
	root, leaf := &cobra.Command{Use: "tool", Run: run}, &cobra.Command{Use: "leaf", Run: run}
	groups := []*cobra.Command{%s}
	root.AddCommand(groups...)
	for _, group := range groups {
		group.AddCommand(leaf)
		%s
	}
	_ = root.Execute()
}
`, list.String(), map[bool]string{true: "group.AddCommand(groups...)"}[areNested]))
	result, err := driver.Run(m.Context(), driver.Config{
		Dir: m.dir, Env: []string{"GOWORK=off"}, CacheDir: m.cache, Analyzers: []*analysis.Analyzer{facts.Analyzer},
	})
	if err != nil || len(result.Errors) > 0 || len(result.Binaries) != 1 {
		m.Fatalf("got %+v, %v", result, err)
	}
	return result.Binaries[0].Commands
}

func TestTheWaysToACommandAreBounded(t *testing.T) {
	m := newMeter(t, driver.DefaultCacheDir())
	if got := commandsOf(m, 16, false); len(got) != 17 || !slices.Contains(got, "group15 leaf") {
		t.Errorf("at the bound, got %q", got)
	}
	nameless := []string{"", "?"}
	if got := commandsOf(m, 17, false); !slices.Equal(got, nameless) {
		t.Errorf("past the bound, got %q", got)
	}
	// These have 60 to the fifth power of ways, so the test ends only if the answer for each command is kept.
	if got := commandsOf(m, 60, true); !slices.Equal(got, nameless) {
		t.Errorf("in a circle, got %q", got)
	}
}
