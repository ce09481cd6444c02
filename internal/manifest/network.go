package manifest

import (
	"cmp"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"
)

// This file has what calls a pod: the kubelet's probes, and the API server's webhooks with the Services that lead to them.

// A Port is a number, or the name of one of a container's ports.
type Port string

// A ContainerPort is an entry of a container's ports.
type ContainerPort struct {
	Name   string
	Number Port `yaml:"containerPort"`
}

// Probes are those of one container.
type Probes struct {
	Liveness  Probe `yaml:"livenessProbe"`
	Readiness Probe `yaml:"readinessProbe"`
	Startup   Probe `yaml:"startupProbe"`
}

// A Probe has no HTTPGet if it is absent, or is of another sort.
type Probe struct {
	HTTPGet *HTTPGet `yaml:"httpGet"`
}

// An HTTPGet is the request of a probe. With no Host, it goes to the pod.
type HTTPGet struct {
	Host, Path string
	Port       Port
}

// Number returns the number of a port, and whether it is one or the container has a port of that name.
func (c Container) Number(port Port) (int, bool) {
	if i := slices.IndexFunc(c.Ports, func(own ContainerPort) bool { return own.Name == string(port) }); i >= 0 && port != "" {
		port = c.Ports[i].Number
	}
	number, err := strconv.Atoi(string(port))
	return number, err == nil
}

// Declares reports whether a port is among the container's, by its name or its number.
func (c Container) Declares(port Port) bool {
	return slices.ContainsFunc(c.Ports, func(own ContainerPort) bool { return own.Number == port || own.Name == string(port) })
}

// Running returns the containers that run side by side once the pod has started.
func (p Pod) Running() []Container {
	sidecars := slices.DeleteFunc(slices.Clone(p.InitContainers), func(c Container) bool { return c.RestartPolicy != "Always" })
	return slices.Concat(p.Containers, sidecars)
}

// The kinds of the objects that have Webhooks.
const (
	MutatingWebhooks   = "MutatingWebhookConfiguration"
	ValidatingWebhooks = "ValidatingWebhookConfiguration"
)

// A Webhook is one entry of a webhook configuration.
type Webhook struct {
	Name string
	// FailurePolicy is "Ignore", or else the server refuses a write for which the call fails.
	FailurePolicy string `yaml:"failurePolicy"`
	Rules         []Rule
	ClientConfig  struct{ Service Endpoint } `yaml:"clientConfig"`
}

// An Endpoint is where the server sends a webhook's requests. It is empty for a webhook that has a URL.
type Endpoint struct {
	// Name, Namespace and Port are those of a Service.
	Name, Namespace string
	Port            Port
	Path            string
	// Workload names the Deployment, where the installer makes the Service itself, as OLM does. Port is then the pod's.
	Workload string `yaml:"-"`
}

// A Service is the spec of one.
type Service struct {
	Selector map[string]string
	Ports    []struct {
		Port       Port
		TargetPort Port `yaml:"targetPort"`
	}
}

const (
	service = "Service"
	// webhookPort is the Service's port for a webhook that names none.
	webhookPort Port = "443"
)

func (d *decoder) addService(node *yaml.Node) error {
	if err := d.spend(node); err != nil {
		return err
	}
	var fields struct {
		Metadata struct{ Name, Namespace string }
		Spec     Service
	}
	err := node.Decode(&fields)
	object := &Object{Kind: service, Service: &fields.Spec, Line: node.Line}
	object.Metadata.Name, object.Metadata.Namespace = fields.Metadata.Name, fields.Metadata.Namespace
	d.objects = append(d.objects, object)
	return err
}

// PortIn returns the port of a workload's pods that the endpoint leads to, by way of the Services among some objects.
// A Service is known by its name alone, since a namespace is often filled in only when the objects are applied.
func (e Endpoint) PortIn(workload *Object, objects []*Object) (port Port, leadsThere bool) {
	if e.Workload != "" {
		return e.Port, e.Workload == workload.Metadata.Name
	}
	wanted := cmp.Or(e.Port, webhookPort)
	for _, o := range objects {
		if o.Service == nil || o.Metadata.Name != e.Name || !o.selects(workload) {
			continue
		}
		for _, offered := range o.Service.Ports {
			if offered.Port == wanted {
				return cmp.Or(offered.TargetPort, wanted), true
			}
		}
	}
	return "", false
}

// selects reports whether a Service leads to the pods of a workload. One with no selector leads to none.
func (o *Object) selects(workload *Object) bool {
	labels := workload.Spec.Template.Metadata.Labels
	for key, value := range o.Service.Selector {
		if labels[key] != value {
			return false
		}
	}
	return len(o.Service.Selector) > 0 && o.Metadata.Namespace == workload.Metadata.Namespace
}
