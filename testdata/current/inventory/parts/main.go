// A hand-made request that is given a part on some ways only is another request on the rest.
package main

import (
	"context"
	"flag"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
)

var (
	ctx       = context.Background()
	config, _ = rest.InClusterConfig()
	core      = kubernetes.NewForConfigOrDie(config).CoreV1().RESTClient()
	narrow    = flag.Bool("narrow", false, "keep to one part")
)

func isNight() bool { return time.Now().Hour() < 6 }

func inShop(request *rest.Request) *rest.Request { return request.Namespace("shop") }

func inShopAtNight(request *rest.Request) *rest.Request {
	if isNight() {
		request.Namespace("shop")
	}
	return request
}

func namespaces() {
	pods := core.Get().Resource("pods")
	if *narrow {
		pods = pods.Namespace("shop")
	}
	pods.Do(ctx)                                                           // needs: list pods everywhere if --narrow is off; list pods in shop
	core.Get().NamespaceIfScoped("shop", *narrow).Resource("pods").Do(ctx) // needs: list pods everywhere if --narrow is off; list pods in shop
	core.Get().NamespaceIfScoped("shop", true).Resource("pods").Do(ctx)    // needs: list pods in shop
	inShopAtNight(core.Get()).Resource("pods").Do(ctx)                     // needs: list pods everywhere possibly; list pods in shop
	inShop(core.Get()).Resource("pods").Do(ctx)                            // needs: list pods in shop
	secrets := core.Get().Resource("secrets")
	if isNight() {
		secrets.Namespace("shop")
	} else {
		secrets.Namespace("spare")
	}
	secrets.Do(ctx) // needs: list secrets in shop; list secrets in spare
}

func subresources() {
	pod := core.Put().Namespace("shop").Resource("pods").Name("till")
	if *narrow {
		pod = pod.SubResource("status")
	}
	pod.Do(ctx) // needs: update pods in shop if --narrow is off; update pods/status in shop if --narrow is on
}

func stream(request *rest.Request, options metav1.ListOptions) {
	_, _ = request.VersionedParams(&options, scheme.ParameterCodec).Stream(ctx) // needs: list pods in shop; watch pods in shop possibly
}

func watches() {
	pods := func() *rest.Request { return core.Get().Namespace("shop").Resource("pods") }
	stream(pods(), metav1.ListOptions{Watch: true})
	watching := core.Get().Namespace("shop").Resource("secrets").VersionedParams(&metav1.ListOptions{Watch: true}, scheme.ParameterCodec)
	_, _ = watching.Stream(ctx) // needs: watch secrets in shop
	listing := core.Get().Namespace("shop").Resource("secrets").VersionedParams(&metav1.ListOptions{Limit: 1}, scheme.ParameterCodec)
	_, _ = listing.Stream(ctx) // needs: list secrets in shop
	services := core.Get().Namespace("shop").Resource("services")
	if *narrow {
		services.Param("watch", "true")
	}
	_, _ = services.Stream(ctx) // needs: list services in shop if --narrow is off; watch services in shop if --narrow is on
}

func main() {
	flag.Parse()
	namespaces()
	subresources()
	watches()
}
