// Values that come by way of unread code, or with an error that may be passed over, lead to the requests that they can and to no others.
package main

import (
	"context"
	"errors"
	"os"
	"reflect"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

var client *kubernetes.Clientset

type index interface{ Find(name, version string) }

type chartIndex struct{ _ int }

func (*chartIndex) Find(_, _ string) {
	_, _ = client.CoreV1().ConfigMaps("charts").List(context.Background(), metav1.ListOptions{}) // needs: list configmaps in charts
}

// A store has a method of the same name, which takes other arguments.
type store struct{ _ int }

func (*store) Find(string) {
	_, _ = client.CoreV1().Secrets("charts").List(context.Background(), metav1.ListOptions{})
}

var kept interface{ Find(string) }

var errLocal = errors.New("not in a cluster")

func home() (string, error) {
	if os.Getenv("LOCAL") != "" {
		return "", errLocal
	}
	return "shop", nil
}

func main() {
	config, _ := rest.InClusterConfig()
	client, kept = kubernetes.NewForConfigOrDie(config), &store{}

	pool := sync.Pool{New: func() any { return &chartIndex{} }}
	pool.Get().(index).Find("shop", "1")

	// A function that unread code has made is given others in a list, and may call them.
	chain := reflect.ValueOf(pool.Get()).Interface().(func(...func()))
	chain(func() {
		_, _ = client.CoreV1().Services("shop").List(context.Background(), metav1.ListOptions{}) // needs: list services in shop
	})

	if namespace, err := home(); err == nil || errors.Is(err, errLocal) {
		pods := client.CoreV1().Pods(namespace)
		_, _ = pods.List(context.Background(), metav1.ListOptions{}) // needs: list pods everywhere if $LOCAL is set; list pods in shop if $LOCAL is empty
	}
}
