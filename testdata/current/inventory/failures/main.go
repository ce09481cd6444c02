// The empty namespace that comes with an error is all namespaces, for the callers that go on with it.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

var (
	ctx       = context.Background()
	config, _ = rest.InClusterConfig()
	api       = kubernetes.NewForConfigOrDie(config).CoreV1()
	all       metav1.ListOptions
)

func home() (string, error) {
	if _, err := os.Stat("/etc/shop"); err != nil {
		return "", errors.New("not installed")
	}
	return "shop", nil
}

func handedOn() (string, error) { return home() }

func own() (string, error) {
	text, err := os.ReadFile("/var/run/secrets/kubernetes.io/serviceaccount/namespace")
	if err != nil {
		return "", fmt.Errorf("not in a pod: %w", err)
	}
	return string(text), nil
}

type scope struct{ namespace string }

func homeScope() (scope, error) {
	if _, err := os.Stat("/etc/shop"); err != nil {
		return scope{}, errors.New("not installed")
	}
	return scope{"shop"}, nil
}

func ignores() error {
	namespace, _ := home()
	if _, err := os.Stat("/tmp"); err != nil {
		return err
	}
	_, _ = api.Pods(namespace).List(ctx, all) // needs: list pods everywhere; list pods in shop
	inPod, _ := own()
	_, _ = api.Pods(inPod).List(ctx, all) // needs: list pods in the pod's namespace
	return nil
}

func logs(s *scope) {
	namespace, err := handedOn()
	if err != nil {
		log.Printf("no namespace: %v", err)
	}
	_, _ = api.Pods(namespace).List(ctx, all) // needs: list pods everywhere; list pods in shop
	if s.namespace, err = home(); err != nil {
		log.Print(err.Error())
	}
	_, _ = api.Pods(s.namespace).List(ctx, all) // needs: list pods everywhere; list pods in shop
	whole, _ := homeScope()
	_, _ = api.Pods(whole.namespace).List(ctx, all) // needs: list pods everywhere; list pods in shop
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func handsErrorOver() {
	namespace, err := home()
	check(err)
	_, _ = api.Pods(namespace).List(ctx, all) // needs: list pods everywhere possibly; list pods in shop
}

func stops() error {
	namespace, err := handedOn()
	if err != nil {
		if os.IsNotExist(err) {
			return nil
		}
		return err
	}
	_, _ = api.Pods(namespace).List(ctx, all) // needs: list pods in shop
	whole, err := homeScope()
	if err != nil {
		log.Fatal(err)
	}
	_, _ = api.Pods(whole.namespace).List(ctx, all) // needs: list pods in shop
	if namespace, _ = home(); namespace == "" {
		return errors.New("no namespace")
	}
	_, _ = api.Pods(namespace).List(ctx, all) // needs: list pods in shop
	return nil
}

func skips() {
	for i := 0; i < 3; i++ {
		whole, err := homeScope()
		if err != nil {
			continue
		}
		_, _ = api.Pods(whole.namespace).List(ctx, all) // needs: list pods in shop
	}
	if namespace, err := home(); err == nil {
		_, _ = api.Pods(namespace).List(ctx, all) // needs: list pods in shop
	}
}

func orSpare(namespace string) string {
	if namespace == "" {
		return "spare"
	}
	return namespace
}

func hasDefaults() {
	namespace, err := home()
	if err != nil {
		log.Println(namespace, err)
		namespace = "spare"
	}
	_, _ = api.Pods(namespace).List(ctx, all) // needs: list pods in shop; list pods in spare
	if namespace, _ = home(); namespace == "" {
		namespace = "spare"
	}
	_, _ = api.Pods(namespace).List(ctx, all) // needs: list pods in shop; list pods in spare
	namespace, _ = home()
	_, _ = api.Pods(orSpare(namespace)).List(ctx, all)         // needs: list pods in shop; list pods in spare
	_, _ = api.Pods(cmp.Or(namespace, "spare")).List(ctx, all) // needs: list pods in shop; list pods in spare
	whole, err := homeScope()
	if err != nil {
		whole.namespace = "spare"
	}
	_, _ = api.Pods(whole.namespace).List(ctx, all) // needs: list pods in shop; list pods in spare
}

func main() {
	_, _ = ignores(), stops()
	logs(&scope{})
	handsErrorOver()
	skips()
	hasDefaults()
}
