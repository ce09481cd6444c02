// Package pool has an Exit that returns.
package pool

var members int

func Exit() { members-- }
