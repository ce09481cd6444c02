package kube

import "slices"

// This file tells apart the methods through which controller-runtime calls a program's code: an event's Entry.

var webhookMethods = []string{"ServeHTTP", "Default", "ValidateCreate", "ValidateUpdate", "ValidateDelete"}

// IsWebhook reports whether the webhook server calls a method. That server runs on every replica.
func IsWebhook(entry string) bool { return slices.Contains(webhookMethods, entry) }

// ServesRequests reports whether a method is a reconciler's or a webhook's, and so is called again and again.
func ServesRequests(entry string) bool { return entry == "Reconcile" || IsWebhook(entry) }
