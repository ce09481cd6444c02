// The scheme is filled, and the cache is not given it.
package main

import (
	"context"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
)

func main() {
	scheme := runtime.NewScheme()
	_ = apiextensionsv1.AddToScheme(scheme)
	informers, _ := cache.New(ctrl.GetConfigOrDie(), cache.Options{})
	_, _ = informers.GetInformer(context.Background(), &apiextensionsv1.CustomResourceDefinition{}) // want "nothing adds k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1 to the scheme"
	_ = informers.Start(context.Background())
}
