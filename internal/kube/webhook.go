package kube

import (
	"github.com/kubevet/kubevet/internal/flow"
)

const admissionPkg = runtimePkg + "webhook/admission"

// WebhookMethods are those through which a webhook server calls a program's code.
var WebhookMethods = []string{"ServeHTTP", "Default", "ValidateCreate", "ValidateUpdate", "ValidateDelete"}

// webhookTable says how a request reaches an admission handler.
var webhookTable = Table{
	Calls: []Call{
		{Names: in(runtimePkg+"webhook.Server", "Register"), Effects: does(flow.RunsLater(flow.Arg(1), "ServeHTTP"))},
		{Names: in(admissionPkg+".Webhook", "ServeHTTP"), Effects: does(flow.RunsMethod(flow.Receiver().Load("Handler"), "Handle"))},
	},
	Receivers: in(admissionPkg, "Decoder"),
}
