// Package load calls the loader.
package load

import (
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
)

// Own loads the program's own config.
func Own() *rest.Config { return ctrl.GetConfigOrDie() }
