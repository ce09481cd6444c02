package build

import (
	"context"
	"sort"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Args(options map[string]string) (args []string) {
	for name, value := range options {
		args = append(args, "--"+name+"="+value)
	}
	return args
}

func SortedArgs(options map[string]string) []string { return sorted(Args(options)) }

func sorted(list []string) []string {
	sort.Strings(list)
	return list
}

func Deployment(args []string) *appsv1.Deployment {
	d := &appsv1.Deployment{}
	d.Spec.Template.Spec.Containers = []corev1.Container{{Args: args}}
	return d
}

func Keep(ctx context.Context, c client.Client, wanted *appsv1.Deployment) error {
	live := &appsv1.Deployment{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(wanted), live); err != nil {
		return c.Create(ctx, wanted)
	}
	live.Spec = wanted.Spec
	return c.Update(ctx, live)
}

func KeepLabels(ctx context.Context, c client.Client, wanted, live *appsv1.Deployment) error {
	live.Labels = wanted.Labels
	return c.Update(ctx, live)
}
