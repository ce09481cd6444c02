package manifest

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// A Pod is the part of a pod's spec that says what runs, and as whom.
type Pod struct {
	ServiceAccountName string `yaml:"serviceAccountName"`
	ServiceAccount     string `yaml:"serviceAccount"` // the older spelling
	Containers         []Container
	InitContainers     []Container `yaml:"initContainers"`
}

// AllContainers returns the containers and then the init containers.
func (p Pod) AllContainers() []Container { return slices.Concat(p.Containers, p.InitContainers) }

// A Container is one of a pod's programs.
type Container struct {
	Name, Image   string
	Command, Args []string
	Env           []struct {
		Name, Value string
		ValueFrom   *struct {
			FieldRef struct {
				Path string `yaml:"fieldPath"`
			} `yaml:"fieldRef"`
		} `yaml:"valueFrom"`
	}
	EnvFrom []struct{} `yaml:"envFrom"`
}

// An Account is a service account.
type Account struct{ Namespace, Name string }

func (a Account) String() string { return a.Namespace + "/" + a.Name }

// Pod returns what a workload runs.
func (o *Object) Pod() Pod {
	if o.Kind == "CronJob" {
		return o.Spec.JobTemplate.Spec.Template.Spec
	}
	return o.Spec.Template.Spec
}

// Account returns the account of a workload's pods.
func (o *Object) Account() Account {
	pod := o.Pod()
	return Account{o.Metadata.Namespace, cmp.Or(pod.ServiceAccountName, pod.ServiceAccount, "default")}
}

// A Process is what a container's program is given.
type Process struct {
	// Line is the command, if the container names one, and the arguments.
	Line []string
	env  map[string]string
	// openEnv says that there are further variables, from a ConfigMap or a Secret.
	openEnv bool
}

// Process returns what the kubelet would start in a namespace. A value that only the cluster knows stays as "$(NAME)".
func (c Container) Process(namespace string) Process {
	p := Process{env: map[string]string{}, openEnv: len(c.EnvFrom) > 0}
	for _, variable := range c.Env {
		switch {
		case variable.ValueFrom == nil:
			p.env[variable.Name] = p.expand(variable.Value)
		case variable.ValueFrom.FieldRef.Path == "metadata.namespace":
			p.env[variable.Name] = namespace
		default:
			p.env[variable.Name] = "$(" + variable.Name + ")"
		}
	}
	for _, word := range slices.Concat(c.Command, c.Args) {
		p.Line = append(p.Line, p.expand(word))
	}
	return p
}

// Getenv returns a variable, which is empty if it is not set.
func (p Process) Getenv(name string) string {
	if value, isSet := p.env[name]; isSet || !p.openEnv {
		return value
	}
	return "$(" + name + ")"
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
