package proofs

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/kubevet/kubevet/internal/kube/kinds"
)

// samples has the least object of each kind, and a merge patch that changes what it holds.
var samples = map[string][2]string{
	"ConfigMap":      {`{}`, `{"data": {"a": "b"}}`},
	"Secret":         {`{}`, `{"stringData": {"a": "b"}}`},
	"Endpoints":      {`{}`, `{"subsets": [{"addresses": [{"ip": "10.0.0.1"}]}]}`},
	"Event":          {`{"involvedObject": {"namespace": "default"}}`, `{"message": "a"}`},
	"LimitRange":     {`{}`, `{"spec": {"limits": [{"type": "Pod", "max": {"cpu": "1"}}]}}`},
	"Namespace":      {`{}`, `{"metadata": {"labels": {"a": "b"}}}`},
	"Node":           {`{}`, `{"spec": {"unschedulable": true}}`},
	"ResourceQuota":  {`{}`, `{"spec": {"hard": {"pods": "1000"}}}`},
	"Service":        {`{"spec": {"ports": [{"port": 1}]}}`, `{"spec": {"ports": [{"port": 2}]}}`},
	"ServiceAccount": {`{}`, `{"automountServiceAccountToken": false}`},
	"PersistentVolume": {
		`{"spec": {"accessModes": ["ReadWriteOnce"], "capacity": {"storage": "1"}, "hostPath": {"path": "/a"}}}`, `{"spec": {"capacity": {"storage": "2"}}}`,
	},
	"PersistentVolumeClaim": {`{"spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1"}}}}`, `{"spec": {"volumeName": "a"}}`},
	"ControllerRevision":    {`{"data": {}, "revision": 1}`, `{"revision": 2}`},
	"CertificateSigningRequest": {
		`{"spec": {"signerName": "example.com/a", "usages": ["client auth"], "request": "REQUEST"}}`, `{"metadata": {"labels": {"a": "b"}}}`,
	},
	"Lease":              {`{}`, `{"spec": {"holderIdentity": "a"}}`},
	"RuntimeClass":       {`{"handler": "a"}`, `{"scheduling": {"nodeSelector": {"a": "b"}}}`},
	"Role":               {`{}`, rulePatch},
	"ClusterRole":        {`{}`, rulePatch},
	"RoleBinding":        {bindingSample, subjectPatch},
	"ClusterRoleBinding": {bindingSample, subjectPatch},
	"CSINode":            {`{}`, `{"spec": {"drivers": [{"name": "a", "nodeID": "a"}]}}`},
	"StorageClass":       {`{"provisioner": "a"}`, `{"allowVolumeExpansion": true}`},
	"VolumeAttachment":   {`{"spec": {"attacher": "a", "nodeName": "a", "source": {"persistentVolumeName": "a"}}}`, `{"metadata": {"labels": {"a": "b"}}}`},

	"CSIStorageCapacity":    {`{"storageClassName": "a"}`, `{"capacity": "1"}`},
	"VolumeAttributesClass": {`{"driverName": "a", "parameters": {"a": "b"}}`, labelPatch},
	"ServiceCIDR":           {`{"spec": {"cidrs": ["192.0.2.0/28"]}}`, labelPatch},
	"ResourceClaim":         {`{"spec": {}}`, labelPatch},
	"ResourceClaimTemplate": {`{"spec": {"spec": {}}}`, labelPatch},
}

const (
	labelPatch    = `{"metadata": {"labels": {"a": "b"}}}`
	rulePatch     = `{"rules": [{"apiGroups": [""], "resources": ["pods"], "verbs": ["get"]}]}`
	bindingSample = `{"roleRef": {"kind": "ClusterRole", "name": "none"}}`
	subjectPatch  = `{"subjects": [{"kind": "User", "name": "a"}]}`
)

func TestKindsWithNoGeneration(t *testing.T) {
	s := bed.Scene(t, "")
	_, key, err := ed25519.GenerateKey(nil)
	s.Must(err)
	request, err := x509.CreateCertificateRequest(rand.Reader, &x509.CertificateRequest{}, key)
	s.Must(err)
	encoded := base64.StdEncoding.EncodeToString(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE REQUEST", Bytes: request}))
	for group, names := range kinds.Generationless {
		for _, kind := range names {
			object := &unstructured.Unstructured{}
			s.Must(json.Unmarshal([]byte(strings.Replace(samples[kind][0], "REQUEST", encoded, 1)), &object.Object))
			object.SetAPIVersion(strings.TrimPrefix(group+"/v1", "/"))
			object.SetKind(kind)
			object.SetName("generation")
			object.SetNamespace("default")
			s.Create(object)
			before := object.GetResourceVersion()
			s.Must(s.Client.Patch(s.Context(), object, client.RawPatch("application/merge-patch+json", []byte(samples[kind][1]))))
			if object.GetGeneration() != 0 || object.GetResourceVersion() == before {
				t.Errorf("%s has generation %d at version %s, after %s", kind, object.GetGeneration(), object.GetResourceVersion(), before)
			}
		}
	}
}
