// Command kubevet-gopls is gopls with kubevet's rules compiled in, since gopls loads no plugins.
package main

import (
	"context"
	"errors"
	"log"
	"os"
	"runtime/debug"

	"golang.org/x/tools/gopls/internal/cmd"
	"golang.org/x/tools/gopls/internal/filecache"
	"golang.org/x/tools/gopls/internal/tool"
	"golang.org/x/tools/gopls/internal/version"
)

func main() {
	if err := addRules(); err != nil {
		log.Fatalf("kubevet-gopls: %v", err)
	}
	version.VersionOverride = goplsVersion() // editors choose features by it

	// gopls treats a failure of its cache as a bug unless the cache is first opened at start-up.
	if _, err := filecache.Get("kubevet", [32]byte{}, filecache.Bytes); err != nil && !errors.Is(err, filecache.ErrNotFound) {
		log.Fatalf("kubevet-gopls: cannot open the gopls cache: %v", err)
	}
	tool.Main(context.Background(), cmd.New(), os.Args[1:])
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
