package install

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/kube/kinds"
	"github.com/kubevet/kubevet/internal/manifest"
)

// A run is a container that is tied to a program. This file says which requests it makes, and where.
type run struct {
	install   *Install
	workload  *manifest.Object
	container manifest.Container
	program   *program
	sign      evidence
	rights    manifest.Rights
	process   manifest.Process
	arguments arguments
	// command is the subcommand, if hasCommand.
	command    string
	hasCommand bool
	off        map[graph.Arm]bool // see isOfAnotherMode
}

func newRun(in *Install, workload *manifest.Object, container manifest.Container, p *program, rights manifest.Rights) *run {
	r := &run{install: in, workload: workload, container: container, program: p, rights: rights, process: container.Process(workload.Metadata.Namespace)}
	r.arguments = parseArguments(container, r.process, p.Binary)
	r.command, r.hasCommand = r.arguments.command(p.Binary)
	return r
}

// names reports whether the account has any right to a resource.
func (r *run) names(resource inventory.Resource) bool {
	return r.rights.Allows(manifest.Access{Verb: manifest.Any, Group: resource.Group, Resource: resource.Name, Namespace: manifest.Any, Name: manifest.Any})
}

func (r *run) writes(resource inventory.Resource) bool {
	return slices.ContainsFunc([]string{"create", "update", "patch", "delete"}, func(verb string) bool {
		return r.rights.Allows(anywhere(manifest.Access{Verb: verb, Group: resource.Group, Resource: resource.Name}))
	})
}

// makes reports whether the container surely makes a request, or its roles show that it is meant to.
func (r *run) makes(request inventory.Request) bool {
	whole := request.Whole()
	isOptional := request.Guessed || request.InDependency || request.Via == graph.ViaAuthFilter || request.Via == graph.ViaOwner ||
		!kinds.IsBuiltinGroup(request.Group) && !r.program.Owns(request)
	isOptional = isOptional || r.program.HasSeveralClusters() && !request.OfManager && !r.program.Marks(whole)
	switch {
	case !request.IsCertain():
		return false
	case r.hasCommand && !slices.Contains(request.Commands, r.command), !r.hasCommand && request.Aside:
		return false
	case !r.hasCommand && len(request.Commands) < r.program.workingCommands: // the image may name any of them
		return false
	case request.Via == graph.ViaElection:
		isOn, known := r.elects(request)
		return isOn || r.names(inventory.Leases) && (!known || request.Resource == inventory.Leases) || !known && r.program.Marks(inventory.Leases)
	}
	return !isOptional || r.names(whole)
}

// workingCommands counts the commands of a binary that make requests.
func workingCommands(b *inventory.Binary) (n int) {
	for _, command := range b.Commands {
		if slices.ContainsFunc(b.Requests, func(r inventory.Request) bool { return slices.Contains(r.Commands, command) }) {
			n++
		}
	}
	return n
}

// accessFor returns one verb of a request as the server would see it. What is not known is manifest.Any.
func (r *run) accessFor(request inventory.Request, verb string) manifest.Access {
	a := manifest.Access{
		Verb: verb, Group: request.Group, Resource: request.Name, Namespace: cmp.Or(request.Namespace, manifest.Any), Name: cmp.Or(request.Object, manifest.Any),
	}
	isApplied := verb == "create" && slices.Contains(request.Verbs, "patch") && request.Via != graph.ViaRecorder // that has a name in its URL
	if verb == "create" && !strings.Contains(request.Name, "/") && !isApplied || verb == "deletecollection" {
		a.Name = ""
	}
	isEverywhere := !r.program.LimitsCache && !request.InDependency && r.program.HasManager()
	switch isWatch := verb == "list" || verb == "watch"; {
	case request.Via == graph.ViaElection:
		a.Namespace = r.leaseNamespace(request)
	case request.ClusterScoped && request.Name != "namespaces":
		a.Namespace = ""
	case isEverywhere && isWatch && (request.Cache == inventory.Cached || request.Via == graph.ViaWatch):
		a.Namespace = ""
	case isEverywhere && request.Via == graph.ViaRecorder: // an event goes where its object is
		a.Namespace = ""
	}
	// Where the install's namespace is not known, its users may well choose the one that the code names.
	if own := r.workload.Metadata.Namespace; r.install.Namespace == "" && own == defaultNamespace && a.Namespace != "" && !strings.HasPrefix(a.Namespace, "kube-") {
		if a.Namespace != manifest.Any && !r.rights.Allows(a) {
			a.Namespace = own
		}
	}
	return a
}

// denied returns the verbs of a request that the account lacks.
func (r *run) denied(request inventory.Request) []string {
	return request.Lacks(func(verb string) bool { return r.rights.Allows(r.accessFor(request, verb)) })
}

// These tell the flags of an election that the flow does not lead to.
var (
	electionSwitch    = regexp.MustCompile(`(?i)^(enable[-_]?)?leader[-_]?elect(ion)?$`)
	electionNamespace = regexp.MustCompile(`(?i)(elect|lease).*namespace$`)
)

// elects reports whether the container's election is on. client-go's has no switch but the program's own.
func (r *run) elects(lease inventory.Request) (isOn, known bool) {
	choice := r.program.Elects
	if lease.Call != "NewManager" && lease.Call != "New" {
		choice = nil
	}
	value, known := r.resolve(choice, electionSwitch)
	return known && slices.Contains([]string{"1", "t", "true"}, strings.ToLower(value)), known
}

func (r *run) leaseNamespace(lease inventory.Request) string {
	namespace, known := r.resolve(r.program.LeaseNamespace, electionNamespace)
	if isOn, switchKnown := r.elects(lease); !known || switchKnown && !isOn {
		return manifest.Any
	}
	return cmp.Or(namespace, r.workload.Metadata.Namespace)
}

// resolve returns the value of a setting: a flag's, else a variable's, else its one default.
func (r *run) resolve(choice graph.Choice, likelyName *regexp.Regexp) (value string, known bool) {
	from := func(from graph.From) (names []string) {
		for _, source := range choice {
			if source.From == from {
				names = append(names, source.Name)
			}
		}
		return names
	}
	flags, defaults := from(graph.FromFlag), from(graph.FromConstant)
	value, isPassed := r.arguments.last(func(name string) bool {
		return slices.Contains(flags, name) || flags == nil && likelyName.MatchString(name)
	})
	if isPassed {
		return value, manifest.IsKnown(value)
	}
	for _, name := range from(graph.FromEnvironment) {
		if value := r.process.Getenv(name); value != "" {
			return value, manifest.IsKnown(value)
		}
	}
	if r.arguments.opaque || len(defaults) != 1 || from(graph.FromElsewhere) != nil {
		return "", false
	}
	return defaults[0], true
}
