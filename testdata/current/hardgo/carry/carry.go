// Package carry holds functions that hand a value back unchanged. The rewriting test passes other
// fixtures' values through them.
package carry

func Same[T any](v T) T { return v }

type Box[T any] struct{ Value T }

func Boxed[T any](v T) *Box[T] { return &Box[T]{Value: v} }

func Delayed[T any](v T) func() T { return func() T { return v } }
