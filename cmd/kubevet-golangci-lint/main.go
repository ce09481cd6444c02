// Command kubevet-golangci-lint is golangci-lint with the kubevet plugin. It is the program that
// "golangci-lint custom" builds, made from the module cache with no clone of golangci-lint.
package main

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"

	_ "github.com/kubevet/kubevet"
)

func main() {
	// Under any other version, golangci-lint would serve the cached results of an earlier build.
	build := commands.BuildInfo{Version: "(devel)", GoVersion: runtime.Version(), Commit: versions(), Date: "(unknown)"}
	if err := commands.Execute(build); err != nil {
		fmt.Fprintln(os.Stderr, "kubevet-golangci-lint:", err)
		os.Exit(exitcodes.Failure)
	}
}

// versions says what the program is built from. This module has the version of kubevet's commit.
func versions() string {
	text := "kubevet"
	if build, ok := debug.ReadBuildInfo(); ok {
		text += " " + build.Main.Version
		for _, dep := range build.Deps {
			if dep.Path == "github.com/golangci/golangci-lint/v2" {
				text += " and golangci-lint " + dep.Version
			}
		}
	}
	return text
}
