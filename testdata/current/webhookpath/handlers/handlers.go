// Package handlers has some that accept every object.
package handlers

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
)

type Check[T runtime.Object] struct{}

func (Check[T]) Default(context.Context, T) error                                 { return nil }
func (Check[T]) ValidateCreate(context.Context, T) (admission.Warnings, error)    { return nil, nil }
func (Check[T]) ValidateUpdate(context.Context, T, T) (admission.Warnings, error) { return nil, nil }
func (Check[T]) ValidateDelete(context.Context, T) (admission.Warnings, error)    { return nil, nil }

type Quota struct{ Check[*corev1.Pod] }

type Raw struct{}

func (Raw) Handle(context.Context, admission.Request) admission.Response {
	return admission.Allowed("")
}
