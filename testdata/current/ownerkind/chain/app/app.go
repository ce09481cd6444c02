package app

import (
	corev1 "k8s.io/api/core/v1"

	"fixtures.example/current/ownerkind/chain/refs"
	"fixtures.example/current/ownerkind/shopv1"
)

func Adopt(first, second *corev1.Pod, shop *shopv1.Shop, till *shopv1.Till) {
	refs.OwnByShop(first, shop)
	refs.OwnByShop(second, till) // want `says Kind "Shop", but its owner is a Till`
}
