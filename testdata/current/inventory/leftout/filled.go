package main

import (
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// What a default, a test or a loop fills in is not left out.

func withDefault(options ...client.ListOption) {
	if len(options) == 0 {
		options = []client.ListOption{inShop}
	}
	_ = c.List(ctx, &corev1.PodList{}, options...) // needs: list pods in shop
}

func onlyIfGiven(options ...client.ListOption) {
	if len(options) == 0 {
		return
	}
	_ = c.List(ctx, &corev1.PodList{}, options...) // needs: list pods in shop
}

func pastTheDefault(options ...client.ListOption) {
	if len(options) == 0 {
		options = []client.ListOption{inShop}
	}
	_ = c.List(ctx, &corev1.PodList{}, options...) // needs: list pods everywhere; list pods in shop
}

func cacheWithDefault(options cache.Options) {
	if options.DefaultNamespaces == nil {
		options.DefaultNamespaces = shopOnly()
	}
	mgr, _ := ctrl.NewManager(config, ctrl.Options{Cache: options})
	_ = mgr.GetClient().Get(ctx, key, &corev1.Pod{}) // needs: list,watch pods in shop
}

func filled() {
	withDefault()
	withDefault(inShop)
	onlyIfGiven()
	onlyIfGiven(inShop)
	pastTheDefault()
	pastTheDefault(labelled)
	cacheWithDefault(cache.Options{})
	cacheWithDefault(cache.Options{DefaultNamespaces: shopOnly()})

	var looped []client.ListOption
	for _, option := range []client.ListOption{inShop, labelled} {
		looped = append(looped, option)
	}
	_ = c.List(ctx, &corev1.PodList{}, looped...) // needs: list pods in shop

	indexed := make([]client.ListOption, 2)
	indexed[0], indexed[1] = inShop, labelled
	_ = c.List(ctx, &corev1.PodList{}, indexed...) // needs: list pods in shop
}
