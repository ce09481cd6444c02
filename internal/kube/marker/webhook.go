package marker

import (
	"go/ast"
	"strings"
	"text/scanner"
)

// WebhookPrefix starts a comment from which controller-gen writes one entry of a webhook configuration.
const WebhookPrefix = "+kubebuilder:webhook:"

// WebhooksIn is In for those comments.
func WebhooksIn(file *ast.File) []Comment { return withPrefix(file, WebhookPrefix) }

// A Webhook is what such a marker says of the requests that the server is to send, and where.
type Webhook struct {
	// Path is empty for a webhook that has a URL.
	Path              string
	Groups, Resources []string
	// IgnoresFailure says that the server lets a write pass if the call fails.
	IgnoresFailure bool
}

// ParseWebhook reads the text after the WebhookPrefix. It passes over the arguments that a Webhook has no field for.
func ParseWebhook(text string) (Webhook, error) {
	r, arguments := newReader(strings.TrimSpace(text)), map[string][]string{}
	for r.err == nil && r.peek() != scanner.EOF {
		key := r.key()
		if arguments[key] = r.list(); r.peek() != scanner.EOF {
			r.expect(',')
		}
	}
	return Webhook{
		Path: strings.Join(arguments["path"], ";"), Groups: withCoreGroup(arguments["groups"]), Resources: arguments["resources"],
		IgnoresFailure: strings.EqualFold(strings.Join(arguments["failurePolicy"], ";"), "ignore"),
	}, r.err
}
