// Command kubevet-gopls is gopls with kubevet's rules compiled in, since gopls loads no plugins.
package main

import (
	"log"
	"runtime/debug"

	"golang.org/x/tools/gopls/internal/cmd"
	"golang.org/x/tools/gopls/internal/version"
)

func main() {
	if err := addRules(); err != nil {
		log.Fatalf("kubevet-gopls: %v", err)
	}
	version.VersionOverride = goplsVersion() // editors choose features by it
	cmd.Main()
}

func goplsVersion() string {
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, dep := range build.Deps {
			if dep.Path == "golang.org/x/tools/gopls" {
				return dep.Version + "+kubevet"
			}
		}
	}
	return ""
}
