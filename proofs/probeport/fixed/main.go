// This is the binary that install.yaml runs.
package main

import (
	"context"
	"log"

	"github.com/kubevet/kubevet/proofs/internal/probed"
)

func main() {
	if err := probed.Run(context.Background()); err != nil {
		log.Fatal(err)
	}
}
