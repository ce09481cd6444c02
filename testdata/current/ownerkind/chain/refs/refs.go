package refs

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"fixtures.example/current/ownerkind/chain/kinds"
)

func OwnByShop(child, owner metav1.Object) {
	child.SetOwnerReferences(append(child.GetOwnerReferences(), *metav1.NewControllerRef(owner, kinds.Shop)))
}
