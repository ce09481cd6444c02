package manifest

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// This file turns a ClusterServiceVersion into the objects that the Operator Lifecycle Manager (OLM) makes of it.

// OperatorKind is the kind of the object that describes an operator to OLM.
const OperatorKind = "ClusterServiceVersion"

const olmGroup = "operators.coreos.com"

// An Operator is what the objects of one ClusterServiceVersion share. They name no namespace, since its user chooses that.
type Operator struct {
	// Name is without the version.
	Name string
	// Owns has the CRDs that it is the controller of, and Requires those that OLM takes from other bundles.
	Owns, Requires CRDList
}

// A CRDList names each as "plural.group".
type CRDList []struct{ Name, Kind string }

// Has reports whether the list has a kind.
func (l CRDList) Has(group, kind string) bool {
	return slices.ContainsFunc(l, func(d struct{ Name, Kind string }) bool {
		_, own, _ := strings.Cut(d.Name, ".")
		return d.Kind == kind && own == group
	})
}

type serviceVersion struct {
	Metadata struct{ Name string }
	Spec     struct {
		Install struct {
			Spec struct {
				Deployments, Permissions []yaml.Node
				ClusterPermissions       []yaml.Node `yaml:"clusterPermissions"`
			}
		}
		Modes       []installMode                     `yaml:"installModes"`
		CRDs        struct{ Owned, Required CRDList } `yaml:"customresourcedefinitions"`
		Webhooks    []yaml.Node                       `yaml:"webhookdefinitions"`
		APIServices struct{ Owned []servedBy }        `yaml:"apiservicedefinitions"`
	}
}

type installMode struct {
	Type      string
	Supported bool
}

type servedBy struct {
	Deployment string `yaml:"deploymentName"`
}

// An expansion gathers the objects of one ClusterServiceVersion.
type expansion struct {
	*Operator
	objects []*Object
	// serving has the Deployments that the API server calls.
	serving []servedBy
}

var versionSuffix = regexp.MustCompile(`[.-]v?\d+\.\d+.*$`)

// addOperator adds nothing for one with no Deployment. That is a base, whose permissions the Operator SDK
// replaces when it builds a bundle.
func (d *decoder) addOperator(node *yaml.Node) error {
	var csv serviceVersion
	if err := d.spend(node); err != nil {
		return err
	}
	if err := node.Decode(&csv); err != nil || len(csv.Spec.Install.Spec.Deployments) == 0 {
		return err
	}
	spec, strategy := csv.Spec, csv.Spec.Install.Spec
	e := &expansion{
		Operator: &Operator{Name: versionSuffix.ReplaceAllString(csv.Metadata.Name, ""), Owns: spec.CRDs.Owned, Requires: spec.CRDs.Required},
		serving:  spec.APIServices.Owned,
	}
	// For an operator that watches all namespaces, OLM widens each Role to a ClusterRole, and lets it read the namespaces.
	kind, extra := "Role", []Rule{ownCondition}
	if slices.Contains(spec.Modes, installMode{"AllNamespaces", true}) {
		kind, extra = "ClusterRole", append(extra, readsNamespaces)
	}
	err := cmp.Or(
		e.addWebhooks(spec.Webhooks),
		e.addDeployments(strategy.Deployments),
		e.addPermissions("permissions", strategy.Permissions, kind, extra...),
		e.addPermissions("clusterPermissions", strategy.ClusterPermissions, "ClusterRole", ownCondition),
	)
	d.objects = append(d.objects, e.objects...)
	return err
}

// These are granted by OLM itself.
var (
	ownCondition    = Rule{Groups: []string{olmGroup}, Resources: []string{"operatorconditions"}, Verbs: []string{"get", "update", "patch"}}
	readsNamespaces = Rule{Groups: []string{""}, Resources: []string{"namespaces"}, Verbs: []string{"get", "list", "watch"}}
)

func (e *expansion) add(kind, name string, line int) *Object {
	o := &Object{Kind: kind, Line: line, Operator: e.Operator}
	o.Metadata.Name, e.objects = name, append(e.objects, o)
	return o
}

func (e *expansion) bind(kind, name string, line int, role Reference, account string) *Object {
	binding := e.add(kind, name, line)
	binding.RoleRef, binding.Subjects = role, []Reference{{Kind: "ServiceAccount", Name: account}}
	return binding
}

func (e *expansion) addDeployments(entries []yaml.Node) error {
	for _, entry := range entries {
		var deployment struct {
			Name string
			Spec workloadSpec
		}
		if err := entry.Decode(&deployment); err != nil {
			return err
		}
		o := e.add("Deployment", deployment.Name, entry.Line)
		o.Spec.workloadSpec = deployment.Spec
		for i := range o.Pod().Containers {
			container := &o.Pod().Containers[i]
			container.Env = append(container.Env, Variable{Name: "OPERATOR_CONDITION_NAME", Value: unknown("OPERATOR_CONDITION_NAME")})
		}
		if slices.Contains(e.serving, servedBy{deployment.Name}) {
			e.delegateAuthentication(o)
		}
	}
	return nil
}

// delegateAuthentication adds the bindings that come with the certificate which OLM gives a server.
func (e *expansion) delegateAuthentication(server *Object) {
	name, account := server.Metadata.Name+"-service-", server.Account().Name
	delegator := Reference{Kind: "ClusterRole", Name: "system:auth-delegator"}
	e.bind("ClusterRoleBinding", name+delegator.Name, server.Line, delegator, account)
	reader := Reference{Kind: "Role", Name: "extension-apiserver-authentication-reader"}
	e.bind("RoleBinding", name+"auth-reader", server.Line, reader, account).Metadata.Namespace = "kube-system"
}

// addPermissions names each role after the entry to edit. OLM's own names for them are hashes.
func (e *expansion) addPermissions(key string, entries []yaml.Node, kind string, extra ...Rule) error {
	for i, entry := range entries {
		var permission struct {
			Account string `yaml:"serviceAccountName"`
			Rules   []Rule
		}
		if err := entry.Decode(&permission); err != nil {
			return err
		}
		name := fmt.Sprintf("%s/%s[%d]", e.Name, key, i)
		role := e.add(kind, name, entry.Line)
		role.Rules, role.added, role.IsWidened = append(permission.Rules, extra...), len(extra), key == "permissions" && kind == "ClusterRole"
		e.bind(kind+"Binding", name, entry.Line, Reference{Kind: kind, Name: name}, permission.Account)
	}
	return nil
}

// configurationKinds has the object that OLM makes for each type of webhook. One for conversion goes into a CRD instead.
var configurationKinds = map[string]string{"MutatingAdmissionWebhook": MutatingWebhooks, "ValidatingAdmissionWebhook": ValidatingWebhooks}

func (e *expansion) addWebhooks(entries []yaml.Node) error {
	for _, entry := range entries {
		var written struct {
			servedBy      `yaml:",inline"`
			Type          string
			Name          string `yaml:"generateName"`
			Path          string `yaml:"webhookPath"`
			FailurePolicy string `yaml:"failurePolicy"`
			ServicePort   Port   `yaml:"containerPort"` // in spite of its name
			TargetPort    Port   `yaml:"targetPort"`
			Rules         []Rule
		}
		if err := entry.Decode(&written); err != nil {
			return err
		}
		e.serving = append(e.serving, written.servedBy)
		if kind := configurationKinds[written.Type]; kind != "" {
			webhook := Webhook{Name: written.Name, FailurePolicy: written.FailurePolicy, Rules: written.Rules}
			port := cmp.Or(written.TargetPort, written.ServicePort, webhookPort)
			webhook.ClientConfig.Service = Endpoint{Workload: written.Deployment, Port: port, Path: written.Path}
			e.add(kind, written.Name, entry.Line).Webhooks = []Webhook{webhook}
		}
	}
	return nil
}
