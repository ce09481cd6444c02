package models

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

const admissionPkg = runtimePkg + "webhook/admission"

// webhookTable is of controller-runtime's webhooks and their certificates, and says how a request reaches a handler.
var webhookTable = Table{
	Calls: []Call{
		{
			Names:   slices.Concat(in(controllerRuntime, "NewWebhookManagedBy"), in(runtimePkg+"builder", "WebhookManagedBy")),
			Effects: makesBuilder(kube.WebhookBuilder),
		},
		{Names: in(runtimePkg+"webhook.Server", "Register"), Effects: does(model.RunsLater(model.Arg(1), "ServeHTTP"))},
		{Names: in(admissionPkg+".Webhook", "ServeHTTP"), Effects: does(model.RunsMethod(model.Receiver().Load("Handler"), "Handle"))},

		{Names: in(runtimePkg+"certwatcher", "New"), Effects: does(makes(kube.CertWatcher))},
		// Code that reloads the certificate by itself needs no running watcher.
		{Names: in(string(kube.CertWatcher), "Start", "ReadCertificate"), Effects: does(starts)},
		{Names: in(string(kube.CertWatcher), "GetCertificate")},
	},
	Guesses:   []Shape{byPrefix(map[string][]methodGroup{string(kube.CertWatcher): {methods(returnsSelf, "With")}})},
	Receivers: in(admissionPkg, "Decoder"),
}
