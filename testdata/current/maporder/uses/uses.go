package uses

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"slices"
	"sort"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"fixtures.example/current/maporder/build"
)

func acrossPackages(ctx context.Context, c client.Client, m map[string]string) error {
	return build.Keep(ctx, c, build.Deployment(build.Args(m))) // want "the order of the map at build/build.go"
}

func sortedOnTheWay(ctx context.Context, c client.Client, m map[string]string) {
	_ = build.Keep(ctx, c, build.Deployment(build.SortedArgs(m)))
	args := build.Args(m)
	slices.Sort(args)
	_ = build.Keep(ctx, c, build.Deployment(args))
}

func neverRewritten(ctx context.Context, c client.Client, m map[string]string, live *appsv1.Deployment) {
	_ = c.Create(ctx, build.Deployment(build.Args(m)))
	_ = build.KeepLabels(ctx, c, build.Deployment(build.Args(m)), live)
	log.Print(build.Args(m))
}

func inText(ctx context.Context, c client.Client, m map[string]string, settings *corev1.ConfigMap) error {
	var text strings.Builder
	for key, value := range m { // want "the order of the map"
		fmt.Fprintf(&text, "%s=%s\n", key, value)
	}
	settings.Data["file"] = text.String()
	return c.Update(ctx, settings)
}

func byIterator(ctx context.Context, c client.Client, m map[string]string, service *corev1.Service) {
	_, _ = controllerutil.CreateOrUpdate(ctx, c, service, func() error {
		service.Spec.ExternalIPs = slices.Collect(maps.Keys(m)) // want "the order of the map"
		return nil
	})
}

func bySortedIterator(ctx context.Context, c client.Client, m map[string]string, service *corev1.Service) error {
	service.Spec.ExternalIPs = slices.Sorted(maps.Keys(m))
	return c.Update(ctx, service)
}

func bySet(ctx context.Context, c client.Client, addresses sets.Set[string], service *corev1.Service) error {
	service.Spec.ExternalIPs = addresses.UnsortedList() // want "the order of the map"
	return c.Update(ctx, service)
}

func inHash(m map[string]string, before string) bool {
	digest := sha256.New()
	for _, value := range m { // want "written or compared"
		digest.Write([]byte(value))
	}
	return hex.EncodeToString(digest.Sum(nil)) == before
}

func hasNoOrder(ctx context.Context, c client.Client, m map[string]string, settings *corev1.ConfigMap) error {
	for key, value := range m {
		settings.Data[key] = value + "\n"
		if key == "finalizer" {
			settings.Finalizers = append(settings.Finalizers, value)
		}
	}
	for key := range map[string]bool{"one": true} {
		settings.Finalizers = append(settings.Finalizers, key)
	}
	settings.BinaryData["all"], _ = json.Marshal(m)
	return c.Update(ctx, settings)
}

func annotate(m map[string]string, settings *corev1.ConfigMap) {
	digest, sum := sha256.New(), [32]byte{}
	for key := range m { // want "written or compared"
		digest.Write([]byte(key))
	}
	digest.Sum(sum[:0])
	settings.Annotations["hash"] = hex.EncodeToString(sum[:])
}

func register(keep func(func(*corev1.Service))) { keep(adapt) }

func adapt(service *corev1.Service) {
	for _, address := range service.Annotations { // want "the order of the map"
		service.Spec.ExternalIPs = append(service.Spec.ExternalIPs, address)
	}
}

type byKey struct{ keys sort.StringSlice }

func (b *byKey) Len() int           { return b.keys.Len() }
func (b *byKey) Less(i, j int) bool { return b.keys.Less(i, j) }
func (b *byKey) Swap(i, j int)      { b.keys.Swap(i, j) }

func sortedInsideAStruct(ctx context.Context, c client.Client, m map[string]string) error {
	args := build.Args(m)
	sort.Sort(&byKey{args})
	return build.Keep(ctx, c, build.Deployment(args))
}

func writtenIfDifferent(ctx context.Context, c client.Client, m map[string]string, service *corev1.Service) {
	addresses := slices.Collect(maps.Values(m)) // want "the order of the map"
	if !slices.Equal(addresses, service.Spec.ExternalIPs) {
		service.Spec.ExternalIPs = addresses
		_ = c.Update(ctx, service)
	}
}

func writtenForAnotherReason(ctx context.Context, c client.Client, m map[string]string, service *corev1.Service) {
	if len(m) != len(service.Spec.ExternalIPs) {
		service.Spec.ExternalIPs = slices.Collect(maps.Values(m))
		_ = c.Update(ctx, service)
	}
}

func (b *byKey) tidy() { sort.Sort(b) }

func sortedByAMethod(ctx context.Context, c client.Client, m map[string]string) error {
	keys := &byKey{build.Args(m)}
	keys.tidy()
	return build.Keep(ctx, c, build.Deployment(keys.keys))
}
