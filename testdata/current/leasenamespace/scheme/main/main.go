// The command's default was reported in its own package, and is not reported again.
package main

import "fixtures.example/current/leasenamespace/scheme/command"

func main() { _ = command.New(nil).Execute() }
