package manifest

import (
	"cmp"
	"slices"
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
	Env           []Variable
	EnvFrom       []VariableSource `yaml:"envFrom"`
	// RestartPolicy is "Always" in an init container that runs beside the others.
	RestartPolicy string `yaml:"restartPolicy"`
	Ports         []ContainerPort
	Probes        `yaml:",inline"`

	configMaps map[string]*Object // see AttachConfigMaps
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
