// Package more has references that lack a field, come from an uncached owner, or are applied.
package more

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	coreac "k8s.io/client-go/applyconfigurations/core/v1"
	metaac "k8s.io/client-go/applyconfigurations/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
)

func Lacking(pod *corev1.Pod, owner *corev1.Service) {
	pod.OwnerReferences = []metav1.OwnerReference{{Kind: "Service", Name: owner.Name, UID: owner.UID}} // want "has no APIVersion"
}

func FilledLater(pod *corev1.Pod, owner *corev1.Service) {
	reference := metav1.OwnerReference{Kind: "Service", Name: owner.Name, UID: owner.UID}
	reference.APIVersion = "v1"
	pod.OwnerReferences = []metav1.OwnerReference{reference}
}

// The garbage collector resolves all of these.
func Harmless(service *corev1.Service, scaler *autoscalingv2.HorizontalPodAutoscaler) []metav1.OwnerReference {
	return []metav1.OwnerReference{
		{APIVersion: "/v1", Kind: "service", Name: service.Name, UID: service.UID},
		{APIVersion: "autoscaling/v1", Kind: "HorizontalPodAutoscaler", Name: scaler.Name, UID: scaler.UID},
	}
}

func Readers(ctx context.Context, mgr ctrl.Manager, key client.ObjectKey) {
	var direct, cached appsv1.Deployment
	_, _ = mgr.GetAPIReader().Get(ctx, key, &direct), mgr.GetClient().Get(ctx, key, &cached)
	metav1.NewControllerRef(&direct, direct.GroupVersionKind()) // want "straight from the server"
	metav1.NewControllerRef(&cached, cached.GroupVersionKind())
}

func Created(ctx context.Context, c client.Client) {
	owner := &appsv1.Deployment{}
	_ = c.Create(ctx, owner)
	metav1.NewControllerRef(owner, owner.GroupVersionKind()) // want "straight from the server"
}

func LookedUp(pod *corev1.Pod, owner *appsv1.Deployment, scheme *runtime.Scheme) {
	ofChild, _ := apiutil.GVKForObject(pod, scheme)
	ofOwner, _ := apiutil.GVKForObject(owner, scheme)
	metav1.NewControllerRef(owner, ofChild) // want "has the Kind of a Pod"
	metav1.NewControllerRef(owner, ofOwner)
}

func TwoControllers(pod *corev1.Pod, set *appsv1.StatefulSet, node *corev1.Node) {
	pod.OwnerReferences = []metav1.OwnerReference{
		*metav1.NewControllerRef(set, appsv1.SchemeGroupVersion.WithKind("StatefulSet")),
		*metav1.NewControllerRef(node, corev1.SchemeGroupVersion.WithKind("Node")), // want "second controller"
	}
}

func Applied(set *appsv1.StatefulSet) {
	reference := func() *metaac.OwnerReferenceApplyConfiguration {
		return metaac.OwnerReference().WithAPIVersion("apps/v1").WithName(set.Name)
	}
	coreac.ConfigMap("a", "b").WithOwnerReferences(reference().WithKind("StatefulSet").WithUID(set.UID))
	coreac.ConfigMap("a", "b").WithOwnerReferences(reference().WithKind("Deployment").WithUID(set.UID)) // want `says Kind "Deployment"`
	coreac.ConfigMap("a", "b").WithOwnerReferences(metaac.OwnerReference().WithKind("StatefulSet"))     // want "has no UID"
}

type Shop struct {
	metav1.TypeMeta
	metav1.ObjectMeta
}

type ShopList struct {
	metav1.ListMeta
	Items []Shop
}

type ShopInterface interface {
	List(context.Context, metav1.ListOptions) (*ShopList, error)
	Watch()
}

// The server sends the kind with each item of a custom resource's list.
func Listed(ctx context.Context, shops ShopInterface) (references []metav1.OwnerReference) {
	list, _ := shops.List(ctx, metav1.ListOptions{})
	for _, shop := range list.Items {
		references = append(references, metav1.OwnerReference{APIVersion: shop.APIVersion, Kind: shop.Kind, Name: shop.Name, UID: shop.UID})
	}
	return references
}
