// Command fixable works as it is, with or without its features, and has each finding that comes with a fix.
package main

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

type pool map[string]*rest.Config

func (p pool) config(name string) *rest.Config { return p[name] }

func connect(p pool, name string) error {
	cfg := p.config(name)
	if cfg == nil {
		return errors.New("no such cluster")
	}
	cfg.Timeout = time.Minute
	_, err := kubernetes.NewForConfig(cfg)
	return err
}

// askAs sends one request with a user's token.
func askAs(base *rest.Config, token string) error {
	cfg := rest.CopyConfig(base)
	cfg.BearerToken = token
	client, err := rest.HTTPClientFor(cfg)
	if err != nil {
		return err
	}
	response, err := client.Get(cfg.Host)
	if err != nil {
		return err
	}
	return response.Body.Close()
}

// untyped hides where a config comes from, as a registry of plugins does.
var untyped sync.Map

func adopt(owner *appsv1.StatefulSet) metav1.OwnerReference {
	return metav1.OwnerReference{APIVersion: "apps/v1", Kind: "Deployment", Name: owner.Name, UID: owner.UID}
}

type loop struct{ wake chan event.GenericEvent }

func (l *loop) watch(c controller.Controller) {
	_ = c.Watch(source.Channel(l.wake, &handler.EnqueueRequestForObject{}))
}

func wakeAll(c controller.Controller, optional bool) {
	first := &loop{make(chan event.GenericEvent, 1)}
	first.watch(c)
	second := &loop{make(chan event.GenericEvent, 1)}
	second.watch(c)
	var third *loop
	if optional {
		third = &loop{make(chan event.GenericEvent, 1)}
		third.watch(c)
	}
	for _, wake := range []chan event.GenericEvent{first.wake} {
		wake <- event.GenericEvent{}
	}
}

type idle struct{ controller.Controller }

func (idle) Watch(source.Source) error { return nil }

func main() {
	clusters := pool{"hub": &rest.Config{Host: "hub.invalid"}}
	for _, name := range []string{"hub", "absent"} {
		fmt.Println(name, connect(clusters, name))
	}
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { fmt.Println(r.Header.Get("Authorization")) }))
	defer server.Close()
	untyped.Store("base", &rest.Config{Host: server.URL})
	base, _ := untyped.Load("base")
	fmt.Println(askAs(base.(*rest.Config), "alice"))
	fmt.Println(adopt(&appsv1.StatefulSet{}).APIVersion)
	wakeAll(idle{}, false)
	wakeAll(idle{}, true)
	fmt.Println("done")
}
