package main

import (
	"encoding/json"
	"os"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func changes(c client.Client, text []byte) {
	if strings.TrimSpace(" on\n") == "on" {
		_ = c.Delete(ctx, &corev1.Node{}) // needs: delete nodes
	}
	_ = os.Setenv("PHASE", "late")
	if os.Getenv("PHASE") == "late" {
		_ = c.Delete(ctx, &corev1.Namespace{}) // needs: delete namespaces
	}
	first, last := &unstructured.Unstructured{}, &unstructured.Unstructured{}
	first.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("Secret"))
	_ = first.UnmarshalJSON(text)
	_ = c.Create(ctx, first) // needs: create secrets; unresolved
	_ = last.UnmarshalJSON(text)
	last.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("Secret"))
	_ = c.Create(ctx, last) // needs: create secrets
	inner := &unstructured.Unstructured{}
	inner.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("Secret"))
	_ = json.Unmarshal(text, &inner.Object)
	_ = c.Create(ctx, inner) // needs: create secrets; unresolved
}
