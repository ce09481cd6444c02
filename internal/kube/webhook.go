package kube

import (
	"github.com/kubevet/kubevet/internal/flow/model"
)

const admissionPkg = runtimePkg + "webhook/admission"

// WebhookMethods are those through which a webhook server calls a program's code.
var WebhookMethods = []string{"ServeHTTP", "Default", "ValidateCreate", "ValidateUpdate", "ValidateDelete"}

// webhookTable says how a request reaches an admission handler.
var webhookTable = Table{
	Calls: []Call{
		{Names: In(runtimePkg+"webhook.Server", "Register"), Effects: does(model.RunsLater(model.Arg(1), "ServeHTTP"))},
		{Names: In(admissionPkg+".Webhook", "ServeHTTP"), Effects: does(model.RunsMethod(model.Receiver().Load("Handler"), "Handle"))},
	},
	Receivers: In(admissionPkg, "Decoder"),
}
