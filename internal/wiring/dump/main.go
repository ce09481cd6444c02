// Command dump prints what the engine knows of functions, for those who write rules and models.
//
//	go run ./internal/wiring/dump DIR PATTERN REGEXP
package main

import (
	"context"
	"fmt"
	"os"
	"regexp"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/wiring"
)

func main() {
	if err := dump(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "dump:", err)
		os.Exit(2)
	}
}

func dump(args []string) error {
	if len(args) != 3 {
		return fmt.Errorf("want a directory, a package pattern and a regexp for function names, got %q", args)
	}
	names, err := regexp.Compile(args[2])
	if err != nil {
		return err
	}
	printer := wiring.NewRule("dump", "// Package dump prints.\npackage dump", func(pass *wiring.Pass) {
		for _, body := range pass.Flow.Funcs {
			if names.MatchString(body.Name) {
				fmt.Print(pass.Flow.Describe(body))
			}
		}
	})
	result, err := driver.Run(context.Background(), driver.Config{Dir: args[0], Patterns: args[1:2], Analyzers: []*analysis.Analyzer{printer}})
	if err != nil {
		return err
	}
	if len(result.Errors) > 0 {
		return fmt.Errorf("%v", result.Errors)
	}
	return nil
}
