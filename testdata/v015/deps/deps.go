// Package deps keeps in go.mod the libraries that fixtures and contract tests may use.
package deps

import (
	_ "k8s.io/client-go/dynamic/dynamicinformer"
	_ "k8s.io/client-go/informers"
	_ "k8s.io/client-go/scale"
	_ "k8s.io/client-go/util/retry"
	_ "sigs.k8s.io/controller-runtime"
)
