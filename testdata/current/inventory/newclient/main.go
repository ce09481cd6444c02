// What a NewClient does with its options decides whether a cache serves a read. Where that is not known, either may.
package main

import (
	"context"
	"os"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/cluster"
)

var (
	ctx = context.Background()
	key = client.ObjectKey{Namespace: "shop", Name: "a"}
)

func dropCache(o *client.Options) { o.Cache = nil }

func withoutSecrets() client.Options {
	return client.Options{Cache: &client.CacheOptions{DisableFor: []client.Object{&corev1.Secret{}}}}
}

func untouched(config *rest.Config) {
	mgr, _ := ctrl.NewManager(config, ctrl.Options{
		NewClient: func(config *rest.Config, o client.Options) (client.Client, error) {
			return client.New(config, o)
		},
	})
	_ = mgr.GetClient().Get(ctx, key, &corev1.Secret{}) // needs: list,watch secrets everywhere
}

func cleared(config *rest.Config) {
	mgr, _ := ctrl.NewManager(config, ctrl.Options{
		NewClient: func(config *rest.Config, o client.Options) (client.Client, error) {
			o.Cache = nil
			return client.New(config, o)
		},
	})
	_ = mgr.GetClient().Get(ctx, key, &corev1.Secret{}) // needs: get secrets in shop
}

func clearedAtTimes(config *rest.Config) {
	mgr, _ := ctrl.NewManager(config, ctrl.Options{
		NewClient: func(config *rest.Config, o client.Options) (client.Client, error) {
			if os.Getenv("LIVE") != "" {
				o.Cache = nil
			}
			return client.New(config, o)
		},
	})
	_ = mgr.GetClient().Get(ctx, key, &corev1.Secret{}) // needs: get,list,watch secrets
}

func clearedByHelper(config *rest.Config) {
	mgr, _ := ctrl.NewManager(config, ctrl.Options{
		NewClient: func(config *rest.Config, o client.Options) (client.Client, error) {
			dropCache(&o)
			return client.New(config, o)
		},
	})
	_ = mgr.GetClient().Get(ctx, key, &corev1.Secret{}) // needs: get,list,watch secrets
}

func appended(config *rest.Config) {
	mgr, _ := ctrl.NewManager(config, ctrl.Options{
		NewClient: func(config *rest.Config, o client.Options) (client.Client, error) {
			o.Cache.DisableFor = append(o.Cache.DisableFor, &corev1.Secret{})
			return client.New(config, o)
		},
	})
	_ = mgr.GetClient().Get(ctx, key, &corev1.Secret{}) // needs: get secrets in shop
}

func assigned(config *rest.Config) {
	mgr, _ := ctrl.NewManager(config, ctrl.Options{
		NewClient: func(config *rest.Config, o client.Options) (client.Client, error) {
			o.Cache.DisableFor = []client.Object{&corev1.Secret{}}
			return client.New(config, o)
		},
	})
	_ = mgr.GetClient().Get(ctx, key, &corev1.Secret{}) // needs: get secrets in shop
}

func otherKind(config *rest.Config) {
	mgr, _ := ctrl.NewManager(config, ctrl.Options{
		NewClient: func(config *rest.Config, o client.Options) (client.Client, error) {
			o.Cache.DisableFor = append(o.Cache.DisableFor, &corev1.Pod{})
			return client.New(config, o)
		},
	})
	_ = mgr.GetClient().Get(ctx, key, &corev1.Secret{}) // needs: list,watch secrets everywhere
}

func kept(config *rest.Config) {
	mgr, _ := ctrl.NewManager(config, ctrl.Options{
		Client: withoutSecrets(),
		NewClient: func(config *rest.Config, o client.Options) (client.Client, error) {
			o.Cache.DisableFor = append(o.Cache.DisableFor, &corev1.Pod{})
			return client.New(config, o)
		},
	})
	_ = mgr.GetClient().Get(ctx, key, &corev1.Secret{}) // needs: get secrets in shop
}

func dropped(config *rest.Config) {
	mgr, _ := ctrl.NewManager(config, ctrl.Options{
		Client: client.Options{Cache: &client.CacheOptions{DisableFor: []client.Object{&corev1.Secret{}}}},
		NewClient: func(config *rest.Config, o client.Options) (client.Client, error) {
			o.Cache.DisableFor = nil
			return client.New(config, o)
		},
	})
	_ = mgr.GetClient().Get(ctx, key, &corev1.Secret{}) // needs: get,list,watch secrets
}

func ownReader(config *rest.Config) {
	mgr, _ := ctrl.NewManager(config, ctrl.Options{
		NewClient: func(config *rest.Config, o client.Options) (client.Client, error) {
			o.Cache.Reader, _ = client.New(config, client.Options{})
			return client.New(config, o)
		},
	})
	_ = mgr.GetClient().Get(ctx, key, &corev1.Secret{}) // needs: get,list,watch secrets
}

func replaced(config *rest.Config) {
	mgr, _ := ctrl.NewManager(config, ctrl.Options{
		NewClient: func(config *rest.Config, o client.Options) (client.Client, error) {
			o.Cache = &client.CacheOptions{}
			return client.New(config, o)
		},
	})
	_ = mgr.GetClient().Get(ctx, key, &corev1.Secret{}) // needs: get,list,watch secrets
}

func rebuilt(config *rest.Config) {
	mgr, _ := ctrl.NewManager(config, ctrl.Options{
		NewClient: func(config *rest.Config, o client.Options) (client.Client, error) {
			return client.New(config, client.Options{Cache: &client.CacheOptions{Reader: o.Cache.Reader}})
		},
	})
	_ = mgr.GetClient().Get(ctx, key, &corev1.Secret{}) // needs: get,list,watch secrets
}

func givenReader(config *rest.Config) {
	live, _ := client.New(config, client.Options{})
	mgr, _ := ctrl.NewManager(config, ctrl.Options{Client: client.Options{Cache: &client.CacheOptions{Reader: live}}})
	_ = mgr.GetClient().Get(ctx, key, &corev1.Secret{}) // needs: get,list,watch secrets
}

func ofCluster(config *rest.Config) {
	mgr, _ := cluster.New(config, func(o *cluster.Options) {
		o.NewClient = func(config *rest.Config, _ client.Options) (client.Client, error) {
			return client.New(config, client.Options{})
		}
	})
	go mgr.Start(ctx)
	_ = mgr.GetClient().Get(ctx, key, &corev1.Secret{}) // needs: get,list,watch secrets
}

func main() {
	config := ctrl.GetConfigOrDie()
	untouched(config)
	cleared(config)
	clearedAtTimes(config)
	clearedByHelper(config)
	appended(config)
	assigned(config)
	otherKind(config)
	kept(config)
	dropped(config)
	ownReader(config)
	replaced(config)
	rebuilt(config)
	givenReader(config)
	ofCluster(config)
}
