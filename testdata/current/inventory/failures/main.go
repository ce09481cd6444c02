// The empty namespace that comes with an error is possibly all namespaces, for the callers that go on with it.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"strings"

	corev1 "k8s.io/api/core/v1"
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
	_, _ = api.Pods(namespace).List(ctx, all) // needs: list pods everywhere possibly; list pods in shop
	inPod, _ := own()
	_, _ = api.Pods(inPod).List(ctx, all) // needs: list pods in the pod's namespace
	return nil
}

func logs(s *scope) {
	namespace, err := handedOn()
	if err != nil {
		log.Printf("no namespace: %v", err)
	}
	_, _ = api.Pods(namespace).List(ctx, all) // needs: list pods everywhere possibly; list pods in shop
	if s.namespace, err = home(); err != nil {
		log.Print(err.Error())
	}
	_, _ = api.Pods(s.namespace).List(ctx, all) // needs: list pods everywhere possibly; list pods in shop
	whole, _ := homeScope()
	_, _ = api.Pods(whole.namespace).List(ctx, all) // needs: list pods everywhere possibly; list pods in shop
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

const namespaceFile = "/var/run/secrets/kubernetes.io/serviceaccount/namespace"

var errOutside = errors.New("not in a pod")

func ownIfThere() (string, error) {
	if _, err := os.Stat(namespaceFile); os.IsNotExist(err) {
		return "", errOutside
	}
	text, err := os.ReadFile(namespaceFile)
	if errors.Is(err, fs.ErrNotExist) {
		return "", errOutside
	} else if err != nil {
		return "", err
	}
	return strings.TrimSpace(string(text)), nil
}

func ownScope() (scope, error) {
	text, err := os.ReadFile(namespaceFile)
	if os.IsNotExist(err) {
		return scope{}, errOutside
	}
	return scope{string(text)}, nil
}

func ownIfLicensed() (string, error) {
	if _, err := os.Stat("/etc/shop/licence"); os.IsNotExist(err) {
		return "", errors.New("no licence")
	}
	return ownIfThere()
}

// A pod has the file of its namespace, but it may lack another.
func readsOwn() {
	namespace, err := ownIfThere()
	if err != nil {
		log.Print(err)
	}
	_, _ = api.Pods(namespace).List(ctx, all) // needs: list pods in the pod's namespace
	whole, _ := ownScope()
	_, _ = api.Pods(whole.namespace).List(ctx, all) // needs: list pods in the pod's namespace
	namespace, _ = ownIfLicensed()
	_, _ = api.Pods(namespace).List(ctx, all) // needs: list pods everywhere possibly; list pods in the pod's namespace
}

// Only a request for a collection can span namespaces.
func usesOtherVerbs() {
	namespace, _ := home()
	_, _ = api.Pods(namespace).Get(ctx, "till", metav1.GetOptions{})              // needs: get pods in shop
	_, _ = api.Pods(namespace).Create(ctx, &corev1.Pod{}, metav1.CreateOptions{}) // needs: create pods in shop
	_, _ = api.Pods(namespace).Watch(ctx, all)                                    // needs: watch pods everywhere possibly; watch pods in shop
	whole, err := homeScope()
	check(err)
	pods := api.Pods(whole.namespace)
	_ = pods.Delete(ctx, "till", metav1.DeleteOptions{}) // needs: delete pods in shop
	_, _ = pods.List(ctx, all)                           // needs: list pods everywhere possibly; list pods in shop
}

func (s scope) validate() error {
	if s.namespace == "" {
		return errors.New("no namespace")
	}
	return nil
}

// The test that stops the empty namespace is not followed, so that must be no more than possible.
func validates() {
	whole, _ := homeScope()
	check(whole.validate())
	_, _ = api.Pods(whole.namespace).List(ctx, all) // needs: list pods everywhere possibly; list pods in shop
}

func ownUnlessLocked() (string, error) {
	if _, err := os.Stat("/etc/shop/lock"); err == nil {
		return "", errors.New("locked")
	}
	return own()
}

func wrapsOwn() (string, error) {
	namespace, err := ownUnlessLocked()
	if err != nil {
		return "", err
	}
	return namespace, nil
}

// The pod's file is always there, but a helper that reads it may fail for another reason.
func failsBesideTheRead() {
	namespace, _ := wrapsOwn()
	_, _ = api.Pods(namespace).List(ctx, all) // needs: list pods everywhere possibly; list pods in the pod's namespace
}

func certificate() ([]byte, error) {
	namespace, err := os.ReadFile(namespaceFile)
	if err != nil {
		return nil, err
	}
	return os.ReadFile("/certs/" + string(namespace))
}

func checkMounts() error {
	if _, err := os.Stat(namespaceFile); err != nil {
		return err
	}
	_, err := os.Stat("/etc/shop")
	return err
}

func rawNamespace() ([]byte, error) { return os.ReadFile(namespaceFile) }

// That holds whatever the helper returns.
func failsWithOtherResults() {
	if _, err := certificate(); err != nil {
		_ = api.Pods("shop").Delete(ctx, "", metav1.DeleteOptions{}) // needs: delete pods in shop possibly
	}
	if checkMounts() != nil {
		_ = api.Secrets("shop").Delete(ctx, "", metav1.DeleteOptions{}) // needs: delete secrets in shop possibly
	}
	if _, err := rawNamespace(); err != nil {
		_ = api.Services("shop").Delete(ctx, "", metav1.DeleteOptions{})
	}
}

var errNotInstalled = errors.New("not installed")

type lockedError struct{}

func (lockedError) Error() string { return "locked" }

func homeOrSentinel() (string, error) {
	if _, err := os.Stat("/etc/shop"); errors.Is(err, fs.ErrNotExist) {
		return "", errNotInstalled
	}
	if _, err := os.Stat("/etc/shop/lock"); !errors.Is(err, fs.ErrNotExist) {
		return "", lockedError{}
	}
	return "shop", nil
}

func homePointer() (*scope, error) {
	if _, err := os.Stat("/etc/shop"); err != nil {
		return &scope{}, err
	}
	return &scope{"shop"}, nil
}

func failsInOtherWords() {
	ignored, _ := homePointer()
	_, _ = api.Pods(ignored.namespace).List(ctx, all) // needs: list pods everywhere possibly; list pods in shop
	namespace, err := homeOrSentinel()
	if err != nil {
		return
	}
	_, _ = api.Pods(namespace).List(ctx, all) // needs: list pods in shop
	checked, err := homePointer()
	if err != nil {
		return
	}
	_, _ = api.Pods(checked.namespace).List(ctx, all) // needs: list pods in shop
	unlocked, err := homeOrSentinel()
	if errors.Is(err, errNotInstalled) {
		return
	}
	_, _ = api.Pods(unlocked).List(ctx, all) // needs: list pods everywhere possibly; list pods in shop
}

func main() {
	failsWithOtherResults()
	failsInOtherWords()
	failsBesideTheRead()
	readsOwn()
	usesOtherVerbs()
	validates()
	_, _ = ignores(), stops()
	logs(&scope{})
	handsErrorOver()
	skips()
	hasDefaults()
}
