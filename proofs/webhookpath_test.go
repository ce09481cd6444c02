package proofs

import (
	"go/parser"
	"go/token"
	"net"
	"os"
	"path/filepath"
	"strings"

	"github.com/kubevet/kubevet/internal/kube/marker"
	"github.com/kubevet/kubevet/proofs/internal/testbed"
	"github.com/kubevet/kubevet/proofs/webhookpath/buggy"
	"github.com/kubevet/kubevet/proofs/webhookpath/fixed"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const webhookPathSymptom = "the server could not find the requested resource"

// The server is configured from the program's marker. It then refuses even a valid ConfigMap.
var webhookPath = proof{
	rule:    "webhookpath",
	buggy:   buggy.Run,
	fixed:   fixed.Run,
	symptom: webhookPathSymptom,
	run: func(s *testbed.Scene, isBuggy bool) {
		source := map[bool]string{true: "webhookpath/buggy/buggy.go", false: "webhookpath/fixed/fixed.go"}[isBuggy]
		file, err := parser.ParseFile(token.NewFileSet(), source, nil, parser.ParseComments)
		s.Must(err)
		marked, err := marker.ParseWebhook(marker.WebhooksIn(file)[0].Text)
		s.Must(err)
		marked.Resources = append(marked.Resources, "secrets")
		serveWebhook(s, marked)

		isRefused := func(object client.Object, cause string) func() bool {
			return func() bool {
				err := s.Client.Create(s.Context(), object, client.DryRunAll)
				return err != nil && strings.Contains(err.Error(), cause)
			}
		}
		valid := &corev1.ConfigMap{ObjectMeta: s.Named("valid"), Data: map[string]string{"a": "b"}}
		if isBuggy {
			s.Until("a valid ConfigMap is refused", isRefused(valid, webhookPathSymptom))
			return
		}
		s.Until("an empty ConfigMap is refused", isRefused(&corev1.ConfigMap{ObjectMeta: s.Named("empty")}, "it is empty"))
		s.Create(valid)
		s.Until("another kind is refused", isRefused(&corev1.Secret{ObjectMeta: s.Named("other")}, "unable to decode"))
	},
}

// serveWebhook starts the scene's program on loopback, and has the server call it for this namespace alone.
func serveWebhook(s *testbed.Scene, marked marker.Webhook) {
	certificate, key, err := cert.GenerateSelfSignedCertKey("127.0.0.1", nil, nil)
	s.Must(err)
	dir, address := s.TempDir(), freeAddresses(s, 1)[0]
	s.Must(os.WriteFile(filepath.Join(dir, "tls.crt"), certificate, 0o600))
	s.Must(os.WriteFile(filepath.Join(dir, "tls.key"), key, 0o600))
	_, port, _ := net.SplitHostPort(address)
	s.Start("WEBHOOK_PORT="+port, "WEBHOOK_CERTS="+dir).Prints("Serving webhook server")

	configuration := &admissionv1.ValidatingWebhookConfiguration{Webhooks: []admissionv1.ValidatingWebhook{{
		Name:         "configmaps.example.com",
		ClientConfig: admissionv1.WebhookClientConfig{URL: new("https://" + address + marked.Path), CABundle: certificate},
		Rules: []admissionv1.RuleWithOperations{{
			Operations: []admissionv1.OperationType{admissionv1.Create},
			Rule:       admissionv1.Rule{APIGroups: marked.Groups, APIVersions: []string{"v1"}, Resources: marked.Resources},
		}},
		NamespaceSelector:       &metav1.LabelSelector{MatchLabels: map[string]string{corev1.LabelMetadataName: s.Namespace}},
		SideEffects:             new(admissionv1.SideEffectClassNone),
		AdmissionReviewVersions: []string{"v1"},
	}}}
	configuration.Name = s.Namespace
	s.Create(configuration)
}
