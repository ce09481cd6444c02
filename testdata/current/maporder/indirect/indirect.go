package indirect

import (
	"context"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type lister interface {
	addresses(map[string]bool) []string
}

type plain struct{}

func (plain) addresses(set map[string]bool) []string {
	list, n := make([]string, len(set)), 0
	for address := range set { // want "the order of the map"
		list[n] = address
		n++
	}
	return list
}

func throughAnInterface(ctx context.Context, c client.Client, l lister, set map[string]bool, service *corev1.Service) error {
	service.Spec.ExternalIPs = l.addresses(set)
	return c.Update(ctx, service)
}

func throughAFunctionValue(ctx context.Context, c client.Client, set map[string]bool, service *corev1.Service) error {
	steps := struct{ list func() []string }{func() []string { return slices.Collect(maps.Keys(set)) }} // want "the order of the map"
	service.Spec.ExternalIPs = steps.list()
	return c.Update(ctx, service)
}

type outbox struct{ service *corev1.Service }

func (o *outbox) send(ctx context.Context, c client.Client) error { return c.Update(ctx, o.service) }
func (o *outbox) tidy()                                           { slices.Sort(o.service.Spec.ExternalIPs) }

func inAHolder(ctx context.Context, c client.Client, set map[string]bool) error {
	service := &corev1.Service{}
	service.Spec.ExternalIPs = slices.Collect(maps.Keys(set)) // want "the order of the map"
	return (&outbox{service}).send(ctx, c)
}

func sortedInAHolder(ctx context.Context, c client.Client, set map[string]bool) error {
	service := &corev1.Service{}
	service.Spec.ExternalIPs = slices.Collect(maps.Keys(set))
	box := &outbox{service}
	box.tidy()
	return box.send(ctx, c)
}

func sortedOutOfSight(ctx context.Context, c client.Client, set map[string]bool, service *corev1.Service, tidy func(*corev1.Service)) error {
	service.Spec.ExternalIPs = slices.Collect(maps.Keys(set))
	tidy(service)
	return c.Update(ctx, service)
}

func secondLoop(ctx context.Context, c client.Client, ports map[string]int32, service, sorted *corev1.Service) {
	for _, name := range slices.Collect(maps.Keys(ports)) { // want "the order of the map"
		service.Spec.Ports = append(service.Spec.Ports, corev1.ServicePort{Name: name})
	}
	for _, name := range slices.Sorted(maps.Keys(ports)) {
		sorted.Spec.Ports = append(sorted.Spec.Ports, corev1.ServicePort{Name: name})
	}
	_, _ = c.Update(ctx, service), c.Update(ctx, sorted)
}

func oneEntryAtATime(ctx context.Context, c client.Client, files map[string]string, settings *corev1.ConfigMap, pin bool) error {
	var text strings.Builder
	for name, content := range files {
		text.Reset()
		text.WriteString(content)
		settings.Data[name] = text.String()
	}
	finalizers := map[string]bool{}
	if pin {
		finalizers["example.com/pin"] = true
	}
	settings.Finalizers = slices.Collect(maps.Keys(finalizers))
	return c.Update(ctx, settings)
}

func comparedAsSets(ctx context.Context, c client.Client, set map[string]bool, service *corev1.Service) error {
	wanted := slices.Collect(maps.Keys(set))
	if listsEqual(wanted, service.Spec.ExternalIPs, "in any order") {
		return nil
	}
	service.Spec.ExternalIPs = wanted
	return c.Update(ctx, service)
}

func listsEqual(a, b []string, options ...string) bool {
	if options == nil {
		return slices.Equal(a, b)
	}
	return len(a) == len(b) && !slices.ContainsFunc(a, func(s string) bool { return !slices.Contains(b, s) })
}

func onlyWhileNew(ctx context.Context, c client.Client, set map[string]bool, fresh, live *corev1.Service) {
	if fresh.CreationTimestamp.IsZero() {
		fresh.Spec.ExternalIPs = slices.Collect(maps.Keys(set))
	}
	if !live.CreationTimestamp.IsZero() {
		live.Spec.ExternalIPs = slices.Collect(maps.Keys(set)) // want "the order of the map"
	}
	_, _ = c.Update(ctx, fresh), c.Update(ctx, live)
}
