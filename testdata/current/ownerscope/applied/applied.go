// Package applied sets owners in apply configurations.
package applied

import (
	appsv1 "k8s.io/api/apps/v1"
	metaac "k8s.io/client-go/applyconfigurations/meta/v1"
	rbacac "k8s.io/client-go/applyconfigurations/rbac/v1"
)

func Roles(set *appsv1.StatefulSet) {
	owner := metaac.OwnerReference().WithAPIVersion("apps/v1").WithKind("StatefulSet").WithName(set.Name).WithUID(set.UID)
	rbacac.Role("a", "b").WithOwnerReferences(owner)
	rbacac.ClusterRole("a").WithOwnerReferences(owner) // want "cannot own a cluster-scoped ClusterRole"
}
