// Each use of a result is judged by whether a failure can come to it, however the error is dropped on the way.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var (
	ctx       = context.Background()
	config, _ = rest.InClusterConfig()
	api       = kubernetes.NewForConfigOrDie(config).CoreV1()
	direct, _ = client.New(config, client.Options{})
	all       metav1.ListOptions
)

func installed() error {
	_, err := os.Stat("/etc/shop")
	return err
}

func home() (string, error) {
	if err := installed(); err != nil {
		return "", err
	}
	return "shop", nil
}

type scope struct{ namespace, dir string }

func homeScope() (scope, error) {
	if err := installed(); err != nil {
		return scope{}, err
	}
	return scope{namespace: "shop"}, nil
}

func filtered() (string, error) {
	namespace, err := home()
	return namespace, client.IgnoreNotFound(err)
}

func unlessMissing(err error) error {
	if os.IsNotExist(err) {
		return nil
	}
	return err
}

func filteredInBranch() (string, error) {
	namespace, err := home()
	if err != nil {
		return "", unlessMissing(err)
	}
	return namespace, nil
}

func explain(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("no home: %w", err)
}

func explained() (string, error) {
	namespace, err := home()
	return namespace, explain(err)
}

func clearsErrors() error {
	namespace, err := filtered()
	if err != nil {
		return err
	}
	_, _ = api.Pods(namespace).List(ctx, all) // needs: list pods everywhere possibly; list pods in shop
	if namespace, err = filteredInBranch(); err != nil {
		return err
	}
	_, _ = api.Pods(namespace).List(ctx, all)                        // needs: list pods everywhere possibly; list pods in shop
	_, _ = api.Pods(namespace).Get(ctx, "till", metav1.GetOptions{}) // needs: get pods in shop
	if namespace, err = home(); apierrors.IsNotFound(err) {
		err = nil
	}
	if err != nil {
		return err
	}
	_, _ = api.Pods(namespace).List(ctx, all) // needs: list pods everywhere possibly; list pods in shop
	if namespace, err = explained(); err != nil {
		return err
	}
	_, _ = api.Pods(namespace).List(ctx, all) // needs: list pods in shop
	return nil
}

func wrapped() (scope, error) {
	whole, err := homeScope()
	if err != nil {
		return whole, fmt.Errorf("no scope: %w", err)
	}
	whole.dir = "/etc/shop"
	return whole, nil
}

func handsOn() error {
	ignored, _ := wrapped()
	_, _ = api.Pods(ignored.namespace).List(ctx, all) // needs: list pods everywhere possibly; list pods in shop
	checked, err := wrapped()
	if err != nil {
		_ = os.Remove(checked.dir)
		return err
	}
	_, _ = api.Pods(checked.namespace).List(ctx, all) // needs: list pods in shop
	return nil
}

func usesInBranch() {
	namespace, err := home()
	if err != nil {
		_, _ = api.Pods(namespace).List(ctx, all) // needs: list pods everywhere possibly; list pods in shop
		return
	}
	_, _ = api.Secrets(namespace).List(ctx, all) // needs: list secrets in shop
}

func runsForEver() {
	namespace, err := home()
	if err != nil {
		log.Print(err)
	}
	go func() {
		_, _ = api.Pods(namespace).List(ctx, all) // needs: list pods everywhere possibly; list pods in shop
	}()
	select {}
}

func hasSomeDefaults() {
	first, err := homeScope()
	if err != nil && installed() == nil {
		first.namespace = "spare"
	}
	_, _ = api.Pods(first.namespace).List(ctx, all) // needs: list pods everywhere possibly; list pods in shop; list pods in spare
	second, err := homeScope()
	if err != nil {
		second.dir = "/tmp"
	}
	_, _ = api.Pods(second.namespace).List(ctx, all) // needs: list pods everywhere possibly; list pods in shop
	third, err := homeScope()
	if err != nil {
		third.namespace = "spare"
	}
	_, _ = api.Pods(third.namespace).List(ctx, all) // needs: list pods in shop; list pods in spare
}

func optionList() ([]client.ListOption, error) {
	if err := installed(); err != nil {
		return nil, err
	}
	return []client.ListOption{client.InNamespace("shop")}, nil
}

func options() (*client.ListOptions, error) {
	if err := installed(); err != nil {
		return &client.ListOptions{}, err
	}
	return &client.ListOptions{Namespace: "shop"}, nil
}

func lacksOptions() {
	list, _ := optionList()
	_ = direct.List(ctx, &corev1.PodList{}, list...) // needs: list pods everywhere possibly; list pods in shop
	one, _ := options()
	_ = direct.List(ctx, &corev1.PodList{}, one) // needs: list pods everywhere possibly; list pods in shop
	if checked, err := optionList(); err == nil {
		_ = direct.List(ctx, &corev1.PodList{}, checked...) // needs: list pods in shop
	}
}

type homeKey struct{}

func asserts(ctx context.Context) {
	namespace, _ := ctx.Value(homeKey{}).(string)
	_, _ = api.Pods(namespace).List(ctx, all) // needs: list pods everywhere possibly; list pods in shop
	if checked, isThere := ctx.Value(homeKey{}).(string); isThere {
		_, _ = api.Pods(checked).List(ctx, all) // needs: list pods in shop
	}
	if namespace == "" {
		namespace = "spare"
	}
	_, _ = api.Pods(namespace).List(ctx, all) // needs: list pods in shop; list pods in spare
}

var errOutside = errors.New("not in a pod")

func own() (string, error) {
	text, err := os.ReadFile("/var/run/secrets/kubernetes.io/serviceaccount/namespace")
	if os.IsNotExist(err) {
		return "", errOutside
	}
	return string(text), err
}

// A pod has that file, so it never gets this error.
func asksForSentinel() {
	if _, err := own(); errors.Is(err, errOutside) || err == errOutside {
		_ = api.Pods("shop").Delete(ctx, "till", metav1.DeleteOptions{})
	}
}

func main() {
	_, _ = clearsErrors(), handsOn()
	usesInBranch()
	hasSomeDefaults()
	lacksOptions()
	asserts(context.WithValue(ctx, homeKey{}, "shop"))
	asksForSentinel()
	runsForEver()
}
