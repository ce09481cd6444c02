// Code that asks for less than it seems to.
package main

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	_ "fixtures.example/current/rbacmissing/narrow/markers"
)

// renaming is a client with a case for one kind in a method that nothing calls.
type renaming struct{ client.Client }

func (r renaming) Delete(ctx context.Context, object client.Object, options ...client.DeleteOption) error {
	if job, ok := object.(*batchv1.Job); ok {
		return r.Client.Delete(ctx, &batchv1.CronJob{ObjectMeta: job.ObjectMeta}, options...)
	}
	return r.Client.Delete(ctx, object, options...)
}

// A store is read directly in one part of the program, and through the cache in another.
type store interface {
	Secret(context.Context) error
	Service(context.Context) error
}

type direct struct{ kubernetes.Interface }

func (d direct) Secret(ctx context.Context) error {
	_, err := d.CoreV1().Secrets("").Get(ctx, "", metav1.GetOptions{})
	return err
}

func (direct) Service(context.Context) error { return nil }

type cached struct{ reader client.Client }

func (c cached) Secret(ctx context.Context) error {
	return c.reader.Get(ctx, client.ObjectKey{}, &corev1.Secret{})
}

func (c cached) Service(ctx context.Context) error {
	return c.reader.Get(ctx, client.ObjectKey{}, &corev1.Service{}) // want "no marker grants list, watch on services"
}

func readSecret(ctx context.Context, s store)  { _ = s.Secret(ctx) }
func readService(ctx context.Context, s store) { _ = s.Service(ctx) }

func main() {
	ctx := context.Background()
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	var c client.Client = renaming{mgr.GetClient()}
	_ = c.Create(ctx, &corev1.Pod{})

	readSecret(ctx, direct{kubernetes.NewForConfigOrDie(mgr.GetConfig())})
	readService(ctx, cached{c})

	deployment := &appsv1.Deployment{}
	_, _ = controllerutil.CreateOrPatch(ctx, c, deployment, func() error {
		deployment.Status.ObservedGeneration = deployment.Generation
		return nil
	})
	set := &appsv1.StatefulSet{}
	_, _ = controllerutil.CreateOrPatch(ctx, c, set, func() error { // want "no marker grants create, patch on apps statefulsets"
		set.Status.ObservedGeneration = set.Generation
		set.Labels["seen"] = "yes"
		return nil
	})
	_ = mgr.Start(ctx)
}
