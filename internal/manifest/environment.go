package manifest

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A Variable is an entry of a container's env.
type Variable struct {
	Name, Value string
	ValueFrom   *struct {
		FieldRef struct {
			Path string `yaml:"fieldPath"`
		} `yaml:"fieldRef"`
		ConfigMapKeyRef struct {
			Name, Key string
			Optional  bool
		} `yaml:"configMapKeyRef"`
	} `yaml:"valueFrom"`
}

// A VariableSource is an entry of a container's envFrom.
type VariableSource struct {
	Prefix       string
	ConfigMapRef struct{ Name string } `yaml:"configMapRef"`
}

// AttachConfigMaps gives each container the ConfigMaps of its namespace, and returns the other objects.
// Their namespaces must be filled in.
func AttachConfigMaps(objects []*Object) (others []*Object) {
	byNamespace := map[string]map[string]*Object{}
	for _, o := range objects {
		if byNamespace[o.Metadata.Namespace] == nil {
			byNamespace[o.Metadata.Namespace] = map[string]*Object{}
		}
		configMaps := byNamespace[o.Metadata.Namespace]
		if o.Kind == configMap {
			configMaps[o.Metadata.Name] = o
			continue
		}
		others = append(others, o)
		for _, containers := range [][]Container{o.Pod().Containers, o.Pod().InitContainers} {
			for i := range containers {
				containers[i].configMaps = configMaps
			}
		}
	}
	return others
}

// A Process is what a container's program is given.
type Process struct {
	// Line is the command, if the container names one, and the arguments.
	Line []string
	env  map[string]string
	// openPrefixes has the prefix of each Secret or ConfigMap that adds variables and is not in sight.
	openPrefixes []string
}

// Process returns what the kubelet would start in a namespace. A value that only the cluster knows stays as "$(NAME)".
func (c Container) Process(namespace string) Process {
	p := Process{env: map[string]string{}}
	for _, source := range c.EnvFrom {
		p.addAll(source.Prefix, c.configMaps[source.ConfigMapRef.Name])
	}
	for _, variable := range c.Env {
		p.add(variable, namespace, c.configMaps)
	}
	for _, word := range slices.Concat(c.Command, c.Args) {
		p.Line = append(p.Line, p.expand(word))
	}
	return p
}

// addAll takes a ConfigMap, or nil for a source that is not in sight, which may replace any variable before it.
func (p *Process) addAll(prefix string, from *Object) {
	if from == nil {
		maps.DeleteFunc(p.env, func(name, _ string) bool { return strings.HasPrefix(name, prefix) })
		p.openPrefixes = append(p.openPrefixes, prefix)
		return
	}
	for key, value := range from.Data {
		p.env[prefix+key] = value
	}
}

func (p *Process) add(v Variable, namespace string, configMaps map[string]*Object) {
	if v.ValueFrom == nil {
		p.env[v.Name] = p.expand(v.Value)
		return
	}
	if v.ValueFrom.FieldRef.Path == "metadata.namespace" {
		p.env[v.Name] = namespace
		return
	}
	wanted := v.ValueFrom.ConfigMapKeyRef
	from := configMaps[wanted.Name]
	if from == nil {
		p.env[v.Name] = unknown(v.Name)
	} else if value, has := from.Data[wanted.Key]; has {
		p.env[v.Name] = value
	} else if !wanted.Optional {
		p.env[v.Name] = unknown(v.Name) // the pod waits until somebody adds the key
	}
}

func unknown(name string) string { return "$(" + name + ")" }

// LookupEnv returns a variable, and whether it may be set. IsKnown is false for the value of one that only the cluster knows.
func (p Process) LookupEnv(name string) (value string, mayBeSet bool) {
	if value, isSet := p.env[name]; isSet {
		return value, true
	}
	if slices.ContainsFunc(p.openPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
		return unknown(name), true
	}
	return "", false
}

// Getenv returns a variable, which is empty if it is not set.
func (p Process) Getenv(name string) string {
	value, _ := p.LookupEnv(name)
	return value
}

// IsKnown reports whether a word or a variable is free of values that only the cluster knows.
func IsKnown(value string) bool { return !strings.Contains(value, "$(") }

var reference = regexp.MustCompile(`\$\$|\$\([^)]*\)`)

// maxValue keeps variables that are made of each other from doubling without end.
const maxValue = 4096

func (p Process) expand(text string) string {
	return reference.ReplaceAllStringFunc(text, func(match string) string {
		if match == "$$" {
			return "$"
		}
		if value, isSet := p.env[match[2:len(match)-1]]; isSet && len(value) <= maxValue {
			return value
		}
		return match
	})
}
