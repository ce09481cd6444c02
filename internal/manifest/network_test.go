package manifest

import "testing"

const served = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: operator}
spec:
  selector: {matchLabels: {app: operator}}
  template:
    metadata: {labels: {app: operator, tier: control}}
    spec:
      containers:
      - name: manager
        ports: [{name: health, containerPort: 8081}, {name: hooks, containerPort: 9443}]
        livenessProbe: {httpGet: {path: /healthz, port: health}}
        readinessProbe: {tcpSocket: {port: 8081}}
---
apiVersion: v1
kind: Service
metadata: {name: hooks}
spec: {selector: {app: operator}, ports: [{port: 443, targetPort: hooks}, {port: 8443}]}
---
apiVersion: v1
kind: Service
metadata: {name: another}
spec: {selector: {app: operator, tier: data}, ports: [{port: 443}]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: checks}
webhooks:
- name: pods.example.com
  clientConfig: {service: {name: hooks, namespace: system, path: /validate--v1-pod}}
  rules: [{apiGroups: [""], resources: [pods]}]
`

func TestProbesAndWebhooksLeadToPorts(t *testing.T) {
	objects, err := Decode([]byte(served))
	if err != nil || len(objects) != 4 {
		t.Fatalf("got %d objects, and %v", len(objects), err)
	}
	workload, configured := objects[0], objects[3].Webhooks[0].ClientConfig.Service
	for _, o := range objects[1:] {
		if o.IsWorkload() {
			t.Errorf("a %s is taken for a workload", o.Kind)
		}
	}
	container := workload.Pod().Containers[0]
	if number, known := container.Number(container.Liveness.HTTPGet.Port); number != 8081 || !known || container.Readiness.HTTPGet != nil {
		t.Errorf("the probes are %+v, and the first asks port %d", container.Probes, number)
	}
	for endpoint, want := range map[Endpoint]Port{
		configured:                           "hooks",
		{Name: "hooks", Port: "8443"}:        "8443",
		{Name: "hooks", Port: "80"}:          "",
		{Name: "another"}:                    "",
		{}:                                   "",
		{Workload: "operator", Port: "9443"}: "9443",
	} {
		if got, leadsThere := endpoint.PortIn(workload, objects); got != want || leadsThere != (want != "") {
			t.Errorf("%+v leads to port %q (%t), want %q", endpoint, got, leadsThere, want)
		}
	}
}
