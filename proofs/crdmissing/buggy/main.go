// This is the binary that install.yaml runs.
package main

import (
	"context"
	"log"

	"github.com/kubevet/kubevet/proofs/internal/shop"
)

func main() {
	if err := shop.Count(context.Background()); err != nil {
		log.Fatal(err)
	}
}
