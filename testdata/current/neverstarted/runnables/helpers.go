package runnables

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/cluster"

	"fixtures.example/current/neverstarted/runnables/raw"
)

func listRaw(ctx context.Context, c client.Client) error {
	var list unstructured.UnstructuredList
	return c.List(ctx, &list)
}

func getAny(ctx context.Context, c client.Client, key client.ObjectKey, object client.Object) error {
	return c.Get(ctx, key, object)
}

func createAndGet(ctx context.Context, c client.Client, key client.ObjectKey) error {
	if err := c.Create(ctx, &corev1.Secret{}); err != nil {
		return err
	}
	return c.Get(ctx, key, &corev1.Secret{})
}

func unstructuredInHelper(ctx context.Context, cfg *rest.Config, key client.ObjectKey) error {
	remote, err := cluster.New(cfg)
	if err != nil {
		return err
	}
	return listRaw(ctx, remote.GetClient())
}

func unstructuredGivenToHelper(ctx context.Context, cfg *rest.Config, key client.ObjectKey) error {
	remote, err := cluster.New(cfg)
	if err != nil {
		return err
	}
	return getAny(ctx, remote.GetClient(), key, &unstructured.Unstructured{})
}

func unstructuredInClosure(ctx context.Context, cfg *rest.Config, key client.ObjectKey) error {
	remote, err := cluster.New(cfg)
	if err != nil {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		return remote.GetClient().Get(ctx, key, &unstructured.Unstructured{})
	})
}

func unstructuredInOtherPackage(ctx context.Context, cfg *rest.Config, key client.ObjectKey) error {
	remote, err := cluster.New(cfg)
	if err != nil {
		return err
	}
	return raw.Probe(ctx, remote.GetClient(), key)
}

func typedGivenToHelper(ctx context.Context, cfg *rest.Config, key client.ObjectKey) error {
	remote, err := cluster.New(cfg) // want "cluster .* never started"
	if err != nil {
		return err
	}
	return getAny(ctx, remote.GetClient(), key, &corev1.Secret{})
}

func typedAfterWrite(ctx context.Context, cfg *rest.Config, key client.ObjectKey) error {
	remote, err := cluster.New(cfg) // want "cluster .* never started"
	if err != nil {
		return err
	}
	return createAndGet(ctx, remote.GetClient(), key)
}

func typedInOtherPackage(ctx context.Context, cfg *rest.Config, key client.ObjectKey) error {
	remote, err := cluster.New(cfg) // want "cluster .* never started"
	if err != nil {
		return err
	}
	return raw.ProbeBoth(ctx, remote.GetClient(), key)
}
