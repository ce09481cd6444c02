// Command cmd runs a command whose fault has been reported where it was built.
package main

import (
	"log"

	"fixtures.example/current/leasenamespace/chain/app"
)

func main() {
	if err := app.Command().Execute(); err != nil {
		log.Fatal(err)
	}
}
