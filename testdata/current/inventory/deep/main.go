// Far inside what a library has made, fields are not told apart. What is stored there is handed to the library, and no load gives it back.
package main

import (
	"context"
	"expvar"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type slots struct {
	kept, other client.Object
	hook        func()
}

type tree struct {
	expvar.Var
	near slots
	far  struct {
		a struct{ b struct{ c struct{ d slots } } }
	}
}

func main() {
	ctx := context.Background()
	c, _ := client.New(ctrl.GetConfigOrDie(), client.Options{})
	state := expvar.Get("state").(*tree)
	state.near.kept = &corev1.Node{}
	_ = c.Delete(ctx, state.near.kept) // needs: delete nodes; unresolved
	far := &state.far.a.b.c.d
	far.kept = &corev1.Secret{}
	_ = c.Delete(ctx, far.other) // needs: unresolved
	far.hook = func() {
		_ = c.Create(ctx, &corev1.Node{}) // needs: create nodes
	}
}
