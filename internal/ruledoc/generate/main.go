// Generate writes the manual's pages on the rules into the directory that it is given.
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/kubevet/kubevet/analyzers"
	"github.com/kubevet/kubevet/internal/ruledoc"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: generate DIRECTORY")
	}
	dir := os.Args[1]
	if err := os.MkdirAll(dir, 0o777); err != nil {
		log.Fatal(err)
	}
	for name, page := range ruledoc.Pages(analyzers.All()) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(page), 0o666); err != nil {
			log.Fatal(err)
		}
	}
}
