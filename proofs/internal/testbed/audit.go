package testbed

import (
	"bytes"
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"
)

const auditPolicy = `{
	"apiVersion": "audit.k8s.io/v1", "kind": "Policy", "omitStages": ["RequestReceived"],
	"rules": [{"level": "Metadata", "userGroups": ["system:serviceaccounts"]}]
}`

func (b *Testbed) auditLog() string { return filepath.Join(b.scratch, "audit.log") }

func (b *Testbed) startAuditedCluster() (*Cluster, error) {
	policy, err := b.writeFile([]byte(auditPolicy))
	if err != nil {
		return nil, err
	}
	return b.startClusterWith(map[string]string{
		"audit-policy-file": policy, "audit-log-path": b.auditLog(), "enable-admission-plugins": "OwnerReferencesPermissionEnforcement",
	})
}

// A Request is one that the server has answered.
type Request struct {
	Verb, Group string
	Resource    string // with any subresource after a slash
	Denied      bool
}

// Requests returns what the account "operator" of an audited scene has asked so far. Discovery is left out.
func (s *Scene) Requests() (requests []Request) {
	s.Helper()
	content, err := os.ReadFile(s.bed.auditLog())
	s.Must(err)
	user := []byte(`"` + s.User(operator) + `"`)
	for line := range bytes.Lines(content) {
		if !bytes.HasSuffix(line, []byte("\n")) || !bytes.Contains(line, user) { // the last may be half written
			continue
		}
		var entry struct {
			Verb           string
			ObjectRef      *struct{ APIGroup, Resource, Subresource string }
			ResponseStatus struct{ Code int }
		}
		s.Must(json.Unmarshal(line, &entry))
		if object := entry.ObjectRef; object != nil {
			resource := strings.TrimSuffix(object.Resource+"/"+object.Subresource, "/")
			requests = append(requests, Request{entry.Verb, object.APIGroup, resource, entry.ResponseStatus.Code == http.StatusForbidden})
		}
	}
	return requests
}
