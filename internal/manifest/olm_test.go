package manifest

import (
	"strings"
	"testing"
)

const operatorYAML = `
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata: {name: shop.v1.2.3, namespace: placeholder}
spec:
  installModes: [{type: AllNamespaces, supported: false}]
  customresourcedefinitions: {required: [{name: tills.shop.example, kind: Till}]}
  install:
    spec:
      deployments:
      - name: manager
        spec: {template: {spec: {serviceAccountName: shop, containers: [{name: manager, image: shop}]}}}
      permissions:
      - {serviceAccountName: shop, rules: [{apiGroups: [""], resources: [secrets], verbs: [list]}]}
      clusterPermissions:
      - {serviceAccountName: shop, rules: [{apiGroups: [""], resources: [nodes], verbs: [list]}]}
      - {serviceAccountName: other, rules: [{apiGroups: [""], resources: [pods], verbs: [list]}]}
`

const webhookYAML = `  webhookdefinitions:
  - {type: ConversionWebhook, deploymentName: manager, webhookPath: /convert}
  - {type: MutatingAdmissionWebhook, generateName: m, deploymentName: manager, containerPort: 443, targetPort: 9443, webhookPath: /m}
`

// installed puts an operator in the namespace "own".
func installed(t *testing.T, text string) []*Object {
	objects, err := Decode([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	for _, o := range objects {
		if o.Metadata.Namespace == "" {
			o.Metadata.Namespace = "own"
		}
		for i := range o.Subjects {
			o.Subjects[i].Namespace = "own"
		}
	}
	return objects
}

func TestWhatOLMGrants(t *testing.T) {
	everywhere := strings.Replace(operatorYAML, "supported: false", "supported: true", 1)
	review := Access{Verb: "create", Group: "authentication.k8s.io", Resource: "tokenreviews"}
	for i, test := range []struct {
		text   string
		access Access
		want   bool
	}{
		{operatorYAML, Access{Verb: "list", Resource: "secrets", Namespace: "own"}, true},
		{operatorYAML, Access{Verb: "list", Resource: "secrets"}, false},
		{everywhere, Access{Verb: "list", Resource: "secrets"}, true},
		{operatorYAML, Access{Verb: "list", Resource: "namespaces"}, false},
		{everywhere, Access{Verb: "list", Resource: "namespaces"}, true},
		{operatorYAML, Access{Verb: "list", Resource: "nodes"}, true},
		{operatorYAML, Access{Verb: "list", Resource: "pods"}, false},
		{operatorYAML, Access{Verb: "update", Group: olmGroup, Resource: "operatorconditions", Namespace: "own"}, true},
		{operatorYAML, review, false},
		{operatorYAML + webhookYAML, review, true},
	} {
		rights := NewPolicy(installed(t, test.text)).RightsOf(Account{"own", "shop"})
		if got := rights.Allows(test.access); got != test.want || rights.Unseen != "" {
			t.Errorf("%d: %+v is allowed: %t; unseen: %q", i, test.access, got, rights.Unseen)
		}
	}
}

func TestAnOperatorsWebhooksLeadToItsDeployment(t *testing.T) {
	objects := installed(t, operatorYAML+webhookYAML)
	configuration, workload := objects[0], objects[1]
	endpoint := configuration.Webhooks[0].ClientConfig.Service
	if port, leadsThere := endpoint.PortIn(workload, objects); configuration.Kind != MutatingWebhooks || port != "9443" || !leadsThere {
		t.Errorf("a %s leads to %+v", configuration.Kind, endpoint)
	}
	if operator := workload.Operator; operator.Name != "shop" || !operator.Requires.Has("shop.example", "Till") || workload.Line != 11 {
		t.Errorf("got %+v at line %d", operator, workload.Line)
	}
}

func TestABaseIsNoOperator(t *testing.T) {
	if objects := installed(t, strings.Replace(operatorYAML, "deployments:", "deployments: null\n      other:", 1)); len(objects) > 0 {
		t.Errorf("got %d objects", len(objects))
	}
}
