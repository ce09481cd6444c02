// Package leastrole is an operator that makes every sort of request that kubevet knows.
package leastrole

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/kubevet/kubevet/proofs/internal/pod"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	crdclient "k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	coreac "k8s.io/client-go/applyconfigurations/core/v1"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/metrics/filters"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

// Run leads, makes its requests, and prints "done".
func Run(ctx context.Context) error {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		LeaderElection: true, LeaderElectionID: "operator", LeaderElectionNamespace: pod.Namespace(),
		Client:  client.Options{Cache: &client.CacheOptions{DisableFor: []client.Object{&corev1.ResourceQuota{}}}},
		Metrics: server.Options{BindAddress: "0"},
	})
	if err != nil {
		return err
	}
	if err := watch(ctx, mgr); err != nil {
		return err
	}
	err = mgr.Add(manager.RunnableFunc(func(ctx context.Context) error {
		// Most objects do not exist. The server decides on a request before it looks.
		fmt.Println(errors.Join(read(ctx, mgr), write(ctx, mgr), useClientsets(ctx, mgr), scrape(mgr)))
		fmt.Println("done")
		return nil
	}))
	if err != nil {
		return err
	}
	return mgr.Start(ctx)
}

func named(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: pod.Namespace(), Name: name}
}

func watch(ctx context.Context, mgr ctrl.Manager) error {
	idle := reconcile.Func(func(context.Context, ctrl.Request) (ctrl.Result, error) { return ctrl.Result{}, nil })
	return errors.Join(
		mgr.GetFieldIndexer().IndexField(ctx, &appsv1.StatefulSet{}, "none", func(client.Object) []string { return nil }),
		ctrl.NewControllerManagedBy(mgr).
			For(&appsv1.Deployment{}).
			Owns(&appsv1.ReplicaSet{}).
			Watches(&corev1.Service{}, &handler.EnqueueRequestForObject{}).
			WatchesRawSource(source.Kind[client.Object](mgr.GetCache(), &corev1.PersistentVolumeClaim{}, &handler.EnqueueRequestForObject{})).
			Complete(idle),
	)
}

func get[T any, P interface {
	*T
	client.Object
}](ctx context.Context, from client.Reader) error {
	return from.Get(ctx, client.ObjectKey{Namespace: pod.Namespace(), Name: "absent"}, P(new(T)))
}

func read(ctx context.Context, mgr ctrl.Manager) error {
	direct, err := client.New(mgr.GetConfig(), client.Options{})
	if err != nil {
		return err
	}
	limits := &unstructured.Unstructured{}
	limits.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("LimitRange"))
	return errors.Join(
		get[batchv1.CronJob](ctx, mgr.GetClient()),
		get[corev1.Secret](ctx, mgr.GetAPIReader()),
		get[corev1.ResourceQuota](ctx, mgr.GetClient()),
		mgr.GetClient().Get(ctx, client.ObjectKey{Namespace: pod.Namespace(), Name: "absent"}, limits),
		mgr.GetCache().List(ctx, &corev1.NamespaceList{}),
		direct.List(ctx, &corev1.NodeList{}),
	)
}

func write(ctx context.Context, mgr ctrl.Manager) error {
	c, patch := mgr.GetClient(), client.RawPatch(types.MergePatchType, []byte("{}"))
	owner := &corev1.ServiceAccount{ObjectMeta: named("owner")}
	if err := c.Create(ctx, owner); err != nil {
		return err
	}
	owned := &corev1.ConfigMap{ObjectMeta: named("owned")}
	//kubevet:ignore lazyinformer the role for such a read is what is tested
	_, errOwned := controllerutil.CreateOrUpdate(ctx, c, owned, func() error { return ctrl.SetControllerReference(owner, owned, c.Scheme()) })
	_, errPatched := controllerutil.CreateOrPatch(ctx, c, &policyv1.PodDisruptionBudget{ObjectMeta: named("patched")}, nil)
	mgr.GetEventRecorderFor("operator").Event(owner, corev1.EventTypeNormal, "Made", "in the core group") //nolint:staticcheck // most operators use it
	mgr.GetEventRecorder("operator").Eventf(owner, nil, corev1.EventTypeNormal, "Made", "Make", "in the events group")
	absent := &corev1.PodTemplate{ObjectMeta: named("absent")}
	return errors.Join(
		errOwned, errPatched, adopt(ctx, c, owner),
		c.Update(ctx, absent),
		c.Patch(ctx, absent, patch),
		c.Delete(ctx, absent),
		c.DeleteAllOf(ctx, &corev1.PodTemplate{}, client.InNamespace(pod.Namespace())),
		c.Status().Patch(ctx, &appsv1.Deployment{ObjectMeta: named("absent")}, patch),
		c.SubResource("scale").Get(ctx, &appsv1.Deployment{ObjectMeta: named("absent")}, &autoscalingv1.Scale{}),
		c.Apply(ctx, coreac.ReplicationController("applied", pod.Namespace()), client.FieldOwner("operator")),
	)
}

// adopt changes the owners of an object that exists, for which the server asks the right to delete it.
func adopt(ctx context.Context, c client.Client, owner client.Object) error {
	orphan := &corev1.ConfigMap{ObjectMeta: named("orphan")}
	if err := c.Create(ctx, orphan); err != nil {
		return err
	}
	if err := ctrl.SetControllerReference(owner, orphan, c.Scheme()); err != nil {
		return err
	}
	return c.Update(ctx, orphan)
}

func useClientsets(ctx context.Context, mgr ctrl.Manager) error {
	clientset := kubernetes.NewForConfigOrDie(mgr.GetConfig())
	factory := informers.NewSharedInformerFactory(clientset, 0)
	lister := factory.Apps().V1().DaemonSets().Lister()
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
	_, errLister := lister.List(labels.Everything())

	pods, absent := clientset.CoreV1().Pods(pod.Namespace()), named("absent")
	_, errStatus := pods.UpdateStatus(ctx, &corev1.Pod{ObjectMeta: absent}, metav1.UpdateOptions{})
	_, errGenerated := crdclient.NewForConfigOrDie(mgr.GetConfig()).ApiextensionsV1().CustomResourceDefinitions().List(ctx, metav1.ListOptions{})
	jobs := schema.GroupVersionResource{Group: "batch", Version: "v1", Resource: "jobs"}
	_, errDynamic := dynamic.NewForConfigOrDie(mgr.GetConfig()).Resource(jobs).List(ctx, metav1.ListOptions{})
	return errors.Join(
		errLister, errStatus, errGenerated, errDynamic,
		pods.Delete(ctx, absent.Name, metav1.DeleteOptions{}),
		pods.GetLogs(absent.Name, &corev1.PodLogOptions{}).Do(ctx).Error(),
		pods.EvictV1(ctx, &policyv1.Eviction{ObjectMeta: absent}),
		clientset.CoreV1().RESTClient().Post().Resource("pods").Namespace(absent.Namespace).Name(absent.Name).SubResource("exec").Do(ctx).Error(),
	)
}

// scrape passes a request with the program's own token through the filter for metrics.
func scrape(mgr ctrl.Manager) error {
	filter, err := filters.WithAuthenticationAndAuthorization(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return err
	}
	filtered, err := filter(ctrl.Log, http.NotFoundHandler())
	if err != nil {
		return err
	}
	request := httptest.NewRequest(http.MethodGet, "/metrics", nil)
	request.Header.Set("Authorization", "Bearer "+mgr.GetConfig().BearerToken)
	filtered.ServeHTTP(httptest.NewRecorder(), request)
	return nil
}
