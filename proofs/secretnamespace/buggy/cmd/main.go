// This is the program as a binary, since only a main package shows all that it asks for.
package main

import (
	"context"
	"log"

	"github.com/kubevet/kubevet/proofs/secretnamespace/buggy"
)

func main() {
	if err := buggy.Run(context.Background()); err != nil {
		log.Fatal(err)
	}
}
