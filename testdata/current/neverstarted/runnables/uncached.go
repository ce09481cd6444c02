package runnables

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/cluster"
)

func readsUnstructured(ctx context.Context, cfg *rest.Config, key client.ObjectKey) error {
	remote, err := cluster.New(cfg)
	if err != nil {
		return err
	}
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("Secret"))
	return remote.GetClient().Get(ctx, key, object)
}

func readsExemptKind(ctx context.Context, cfg *rest.Config, key client.ObjectKey) error {
	remote, err := cluster.New(cfg, func(o *cluster.Options) {
		o.Client.Cache = &client.CacheOptions{DisableFor: []client.Object{&corev1.Secret{}}}
	})
	if err != nil {
		return err
	}
	return remote.GetClient().Get(ctx, key, &corev1.Secret{})
}

func readsCachedKind(ctx context.Context, cfg *rest.Config, key client.ObjectKey) error {
	remote, err := cluster.New(cfg, func(o *cluster.Options) { o.Scheme = nil }) // want "cluster .* never started"
	if err != nil {
		return err
	}
	return remote.GetClient().Get(ctx, key, &corev1.Secret{})
}

func watchesBesideExemptKind(ctx context.Context, cfg *rest.Config) error {
	remote, err := cluster.New(cfg, func(o *cluster.Options) { // want "cluster .* never started"
		o.Client.Cache = &client.CacheOptions{DisableFor: []client.Object{&corev1.Secret{}}}
	})
	if err != nil {
		return err
	}
	_, err = remote.GetCache().GetInformer(ctx, &corev1.Pod{})
	return err
}
