// A cache with no manager has a scheme of its own.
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
	informers, _ := cache.New(ctrl.GetConfigOrDie(), cache.Options{Scheme: scheme})
	_, _ = informers.GetInformer(context.Background(), &apiextensionsv1.CustomResourceDefinition{})
	_ = informers.Start(context.Background())
}
