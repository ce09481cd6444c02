// Package manifest reads the workloads and roles of rendered YAML, and says what RBAC lets an account do.
package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// The limits of one install.
const (
	MaxSize = 64 << 20
	// maxNodes bounds a document of any kind, a role, binding or workload with its aliases expanded, and what all aliases add.
	maxNodes = 1_000_000
	maxKeys  = 1_000 // of one mapping in such an object
)

// An Object is a role, a binding, a workload, a ConfigMap, a Service or a webhook configuration.
type Object struct {
	Kind     string
	Metadata struct {
		Name, Namespace     string
		Labels, Annotations map[string]string
	}
	Rules           []Rule
	AggregationRule *struct {
		Selectors []Selector `yaml:"clusterRoleSelectors"`
	} `yaml:"aggregationRule"`
	RoleRef  Reference `yaml:"roleRef"`
	Subjects []Reference
	Spec     struct {
		workloadSpec `yaml:",inline"`
		JobTemplate  struct{ Spec workloadSpec } `yaml:"jobTemplate"`
	}

	// Webhooks are a webhook configuration's, and Service is set only in a Service.
	Webhooks []Webhook
	Service  *Service `yaml:"-"`

	// Data is a ConfigMap's.
	Data map[string]string `yaml:"-"`

	// Operator is set in what OLM makes of a ClusterServiceVersion.
	Operator *Operator `yaml:"-"`

	// IsWidened says that OLM makes a ClusterRole of what is written for a Role. added counts the rules that it appends.
	IsWidened bool `yaml:"-"`
	added     int

	// File and Line say where it is written. Decode sets only the Line.
	File string `yaml:"-"`
	Line int    `yaml:"-"`
}

type workloadSpec struct {
	Template struct {
		Metadata struct{ Labels map[string]string }
		Spec     Pod
	}
}

// A Reference names a role or a subject.
type Reference struct{ Kind, Name, Namespace string }

// groups has the API group of each kind that is read.
var groups = map[string]string{
	"Role": rbacGroup, "ClusterRole": rbacGroup, "RoleBinding": rbacGroup, "ClusterRoleBinding": rbacGroup,
	"Deployment": "apps", "StatefulSet": "apps", "DaemonSet": "apps", "Job": "batch", "CronJob": "batch",
	MutatingWebhooks: "admissionregistration.k8s.io", ValidatingWebhooks: "admissionregistration.k8s.io",
}

const (
	rbacGroup = "rbac.authorization.k8s.io"
	configMap = "ConfigMap"
)

// IsWorkload reports whether the object runs pods.
func (o *Object) IsWorkload() bool { return groups[o.Kind] == "apps" || groups[o.Kind] == "batch" }

// Read returns all of a stream, unless that is more than MaxSize.
func Read(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if len(data) > MaxSize {
		return nil, fmt.Errorf("it is larger than %d MiB", MaxSize>>20)
	}
	return data, err
}

// Decode returns the objects of a stream of YAML or JSON documents. It passes over other kinds.
func Decode(data []byte) ([]*Object, error) {
	d := newDecoder(data)
	if err := d.eachDocument(data, func(root *yaml.Node) error { return d.add(root, 0) }); err != nil {
		return nil, err
	}
	return d.objects, nil
}

func newDecoder(data []byte) *decoder {
	return &decoder{sizes: map[*yaml.Node]int{}, budget: maxNodes + len(data)}
}

func (d *decoder) eachDocument(data []byte, visit func(root *yaml.Node) error) error {
	if err := CheckSize(data); err != nil {
		return err
	}
	for stream := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		if err := stream.Decode(&document); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return SyntaxError{err}
		}
		if err := visit(document.Content[0]); err != nil {
			return err
		}
		clear(d.sizes)
	}
}

// A SyntaxError says that a text is no YAML.
type SyntaxError struct{ error }

type decoder struct {
	objects []*Object
	sizes   map[*yaml.Node]int
	budget  int
}

func (d *decoder) add(node *yaml.Node, depth int) error {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if node.Kind != yaml.MappingNode {
		return nil
	}
	if d.budget--; d.budget < 0 || depth > 10 {
		return expandsTooFar(node)
	}
	if err := dropRepeatedKeys(node); err != nil {
		return err
	}
	var header struct {
		APIVersion  string `yaml:"apiVersion"`
		Kind, Items yaml.Node
	}
	if err := node.Decode(&header); err != nil {
		return err
	}
	var kind string
	_ = header.Kind.Decode(&kind) // any other value is no kind of ours
	if group, isRead := groups[kind]; isRead && strings.HasPrefix(header.APIVersion, group+"/") {
		return d.addObject(node)
	}
	if kind == configMap && header.APIVersion == "v1" {
		d.addConfigMap(node)
		return nil
	}
	if kind == service && header.APIVersion == "v1" {
		return d.addService(node)
	}
	if kind == OperatorKind && strings.HasPrefix(header.APIVersion, olmGroup+"/") {
		return d.addOperator(node)
	}
	if header.Items.Kind == yaml.AliasNode {
		header.Items = *header.Items.Alias
	}
	for _, item := range header.Items.Content {
		if strings.HasSuffix(kind, "List") {
			if err := d.add(item, depth+1); err != nil {
				return err
			}
		}
	}
	return nil
}

func (d *decoder) addObject(node *yaml.Node) error {
	if err := d.spend(node); err != nil {
		return err
	}
	object := &Object{Line: node.Line}
	d.objects = append(d.objects, object)
	return node.Decode(object)
}

// addConfigMap passes over one that is malformed or past the limits. Its values then count as not known.
func (d *decoder) addConfigMap(node *yaml.Node) {
	var fields struct {
		Metadata struct{ Name, Namespace string }
		Data     map[string]string
	}
	if d.spend(node) != nil || node.Decode(&fields) != nil {
		return
	}
	object := &Object{Kind: configMap, Data: fields.Data, Line: node.Line}
	object.Metadata.Name, object.Metadata.Namespace = fields.Metadata.Name, fields.Metadata.Namespace
	d.objects = append(d.objects, object)
}

// spend takes a node that is about to be decoded from the budget.
func (d *decoder) spend(node *yaml.Node) error {
	size, err := d.measure(node)
	if d.budget -= size; err == nil && d.budget < 0 {
		return expandsTooFar(node)
	}
	return err
}

// measure returns the nodes below one with its aliases expanded, and readies their mappings for decoding.
func (d *decoder) measure(node *yaml.Node) (int, error) {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if size, known := d.sizes[node]; known {
		return size, nil
	}
	if node.Anchor != "" {
		d.sizes[node] = maxNodes // for one that contains itself
	}
	if err := dropRepeatedKeys(node); err != nil {
		return 0, err
	}
	if node.Tag == "!!timestamp" {
		node.Tag = "!!str" // Kubernetes reads YAML as JSON, which has no dates
	}
	size := 1
	for _, child := range node.Content {
		more, err := d.measure(child)
		if size += more; err == nil && size > maxNodes {
			err = expandsTooFar(node)
		}
		if err != nil {
			return 0, err
		}
	}
	if node.Anchor != "" {
		d.sizes[node] = size
	}
	return size, nil
}

func expandsTooFar(node *yaml.Node) error {
	return fmt.Errorf("line %d: with its aliases expanded, this has more than %d values", node.Line, maxNodes)
}

// dropRepeatedKeys keeps the last value of each key, as kubectl does. Charts often repeat a label.
func dropRepeatedKeys(node *yaml.Node) error {
	if node.Kind != yaml.MappingNode {
		return nil
	}
	if len(node.Content) > 2*maxKeys {
		return fmt.Errorf("line %d: a mapping has more than %d keys", node.Line, maxKeys)
	}
	seen := map[string]bool{}
	for i := len(node.Content) - 2; i >= 0; i -= 2 {
		key := node.Content[i].Value
		if seen[key] {
			node.Content = slices.Delete(node.Content, i, i+2)
		}
		seen[key] = true
	}
	return nil
}
