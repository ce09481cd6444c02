// A test of state that changes as the program runs rules no request out.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"sort"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures.example/current/inventory/state/pool"
)

var (
	ctx  = context.Background()
	c, _ = client.New(ctrl.GetConfigOrDie(), client.Options{})
	pod  = &corev1.Pod{}
	key  = client.ObjectKey{Name: os.Args[0]}
)

func busy() bool { return time.Now().Unix()%2 == 0 }

type tally struct {
	count   int
	isDirty bool
	byName  map[string]int
	last    time.Time
	err     error
}

func counters() {
	t := &tally{byName: map[string]int{}}
	for range 5 {
		t.count++
		t.byName[pod.Name]++
	}
	if t.count == 3 {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
	if t.byName[pod.Name] == 2 {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
	var hits int32
	if atomic.AddInt32(&hits, 1); hits != 0 {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
	var isLeader atomic.Bool
	go isLeader.Store(true)
	if isLeader.Load() {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
	for attempt := range 3 {
		if attempt == 2 {
			_ = c.Delete(ctx, pod) // needs: delete pods
		}
	}
}

func toggles() {
	isFirst, isOdd := true, false
	for range 3 {
		if !isFirst {
			_ = c.Delete(ctx, pod) // needs: delete pods
		}
		if isOdd {
			_ = c.Delete(ctx, pod) // needs: delete pods
		}
		isFirst, isOdd = false, !isOdd
	}
	for step := "drain"; step != "done"; {
		switch step {
		case "drain":
			step = "remove"
		case "remove":
			_ = c.Delete(ctx, pod) // needs: delete pods
			step = "done"
		}
	}
}

func readBeforeItIsSet() {
	t := &tally{isDirty: true}
	if t.isDirty {
		_ = c.Delete(ctx, pod) // needs: delete pods possibly
	}
	t.isDirty = false
}

var isStarted bool

func firstRun() {
	if !isStarted {
		_ = c.Delete(ctx, pod) // needs: delete pods possibly
	}
	isStarted = true
}

func cleanUp() (err error) {
	isDone := false
	defer func() {
		if !isDone {
			_ = c.Delete(ctx, pod) // needs: delete pods
		}
		if err != nil {
			_ = c.Delete(ctx, pod) // needs: delete pods
		}
		if recover() != nil {
			_ = c.Delete(ctx, pod) // needs: delete pods
		}
	}()
	if busy() {
		return io.EOF
	}
	isDone = true
	return nil
}

func check() (isFine bool, err error) {
	if busy() {
		return false, errors.New("busy")
	}
	return true, nil
}

func failures() {
	if isFine, _ := check(); !isFine {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
	var t tally
	if _, t.err = check(); t.err != nil {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
	var stale *staleError
	if errors.As(t.err, &stale) && stale.isOld {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
	var problems []error
	if busy() {
		problems = append(problems, io.EOF)
	}
	if len(problems) > 0 {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
}

type staleError struct{ isOld bool }

func (*staleError) Error() string { return "stale" }

func fromTheServer() {
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: "key"}}
	_ = c.Get(ctx, key, secret) // needs: get secrets
	if secret.DeletionTimestamp != nil {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
	if meta := secret.ObjectMeta; meta.Labels["owner"] == "us" {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
	if isMarked(&secret.ObjectMeta) {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
	object := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "v1", "kind": "Secret"}}
	_ = c.Get(ctx, key, object) // needs: get secrets
	if _, has := object.Object["data"]; has {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
	if phase, _ := object.Object["phase"].(string); phase == "Gone" {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
	var list appsv1.DeploymentList
	_ = c.List(ctx, &list) // needs: list deployments everywhere
	if list.Continue != "" {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
	var found *appsv1.DeploymentSpec
	for i := range list.Items {
		found = &list.Items[i].Spec
	}
	if found != nil {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
}

func isMarked(meta *metav1.ObjectMeta) bool { return len(meta.Finalizers) > 0 }

func channels() {
	results, done := make(chan bool), make(chan string)
	go func() {
		results <- true
		done <- "ok"
		close(results)
		close(done)
	}()
	if <-results; !<-results {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
	if <-done; <-done == "" {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
	select {
	case <-ctx.Done():
		_ = c.Delete(ctx, pod) // needs: delete pods
	case <-time.After(time.Second):
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
}

type entry struct{ isReady bool }

func missingElements() {
	entries := map[string]entry{}
	entries[key.Name] = entry{isReady: true}
	if !entries[pod.Name].isReady {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
	seen := make([]bool, 3)
	seen[len(pod.Name)] = true
	for _, isSeen := range seen {
		if !isSeen {
			_ = c.Delete(ctx, pod) // needs: delete pods
		}
	}
	rows := make([]entry, 3)
	rows[len(pod.Name)].isReady = true
	if !rows[0].isReady {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
	pending := map[string]bool{"a": true}
	if delete(pending, "a"); !pending["a"] {
		_ = c.Delete(ctx, pod) // needs: delete pods possibly
	}
	var slots [2]string
	if slots[0] = "taken"; slots[1] == "" {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
	var value any = busy()
	if name, _ := value.(string); name == "" {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
}

func setsAndLists() {
	names := sets.New[string]()
	names.Insert(pod.Name)
	if names.Has("web") {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
	old := sets.String{}
	old.Insert(pod.Name)
	for name := range old {
		if name == "web" {
			_ = c.Delete(ctx, pod) // needs: delete pods possibly
		}
	}
	if _, has := old["web"]; has {
		_ = c.Delete(ctx, pod) // needs: delete pods possibly
	}
	words := []string{"b", "a"}
	if sort.Strings(words); words[0] == "a" {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
	var known sync.Map
	if _, isKnown := known.LoadOrStore(pod.Name, true); isKnown {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
}

func parsed(text string) {
	var reply struct {
		Action string
		Nested *struct{ Force bool }
		Items  []struct{ Stale bool }
	}
	_ = json.NewDecoder(strings.NewReader(text)).Decode(&reply)
	if reply.Action == "evict" && reply.Nested != nil && reply.Nested.Force {
		_ = c.Delete(ctx, pod) // needs: delete pods if a setting that it decodes asks for it
	}
	var minor int
	if _, _ = fmt.Sscanf(text, "1.%d", &minor); minor == 30 {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
	if group, _, _ := strings.Cut("apps/v1", "/"); group == "apps" {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
	if strings.EqualFold(mode, "strict") {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
}

var mode = "Strict"

// The linker's -X sets it.
var edition string

// It can replace a string that reads like a boolean too, but no boolean.
var isPaid, isTrial = "false", false

func linked() {
	if isPaid == "true" {
		_ = c.Delete(ctx, pod) // needs: delete pods possibly
	}
	if isTrial {
		_ = c.Delete(ctx, pod)
	}
	if edition == "enterprise" {
		_ = c.Delete(ctx, pod) // needs: delete pods possibly
	}
}

func reset() {
	t := &tally{isDirty: true}
	if busy() {
		*t = tally{}
	}
	if !t.isDirty {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
	if t.last.IsZero() {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
}

func beforeAnExit() {
	if busy() {
		_ = c.Delete(ctx, pod) // needs: delete pods
		os.Exit(1)
	}
}

func main() {
	counters()
	toggles()
	readBeforeItIsSet()
	firstRun()
	_ = cleanUp()
	failures()
	fromTheServer()
	channels()
	missingElements()
	setsAndLists()
	parsed(pod.Name)
	linked()
	reset()
	beforeAnExit()
	pool.Exit()
	_ = c.Delete(ctx, pod) // needs: delete pods
}
