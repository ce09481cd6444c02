package install

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/manifest"
)

// A run is a container that runs one of the programs. This file says which requests it makes, and where.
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
}

func newRun(in *Install, workload *manifest.Object, container manifest.Container, p *program, rights manifest.Rights) *run {
	r := &run{install: in, workload: workload, container: container, program: p, rights: rights, process: container.Process(workload.Metadata.Namespace)}
	r.arguments = parseArguments(container, r.process, p.Binary)
	r.command, r.hasCommand = r.arguments.command(p.Binary)
	return r
}

// needs says how sure it is that the container makes a request, and why. Where the image may name any of several
// subcommands, it is as sure as for the least of them.
func (r *run) needs(request inventory.Request) (cond.Truth, cond.Term) {
	if r.program.HasNamelessCommands() && !r.hasOwnWord() {
		request.When = cond.WithNo(request.When, cond.Command)
	}
	if r.hasCommand || len(r.program.working) == 0 {
		return request.Truth(settings{r, r.command})
	}
	least, witness := cond.True, cond.Term(nil)
	for _, command := range r.program.working {
		if truth, term := request.Truth(settings{r, command}); truth <= least {
			least, witness = truth, term
		}
	}
	return least, witness
}

// hasOwnWord reports whether the container names a command that no nameless one shares its code with.
func (r *run) hasOwnWord() bool { return r.hasCommand && !r.program.isShared(r.command) }

// isShared reports whether a request that a command makes is also one of a nameless command.
func (p *program) isShared(command string) bool {
	if shared, known := p.shared[command]; known {
		return shared
	}
	p.shared[command] = slices.ContainsFunc(p.Requests, func(r inventory.Request) bool {
		truth, _ := r.Truth(cond.Running(command))
		return truth > cond.Possible && slices.ContainsFunc(r.When, func(term cond.Term) bool {
			return slices.ContainsFunc(term, func(atom cond.Atom) bool { return atom.Source == cond.Command && strings.Contains(atom.Text, "?") })
		})
	})
	return p.shared[command]
}

// workingCommands returns the commands of a binary that make requests.
func workingCommands(b *inventory.Binary) []string {
	return slices.DeleteFunc(slices.Clone(b.Commands), func(command string) bool {
		return !slices.ContainsFunc(b.Requests, func(r inventory.Request) bool {
			truth, _ := r.Truth(cond.Running(command))
			return truth > cond.Possible
		})
	})
}

// text returns what a namespace or a name is in the container, or manifest.Any.
func (r *run) text(value cond.Value) string {
	if value.Source == cond.Pod {
		return r.workload.Metadata.Namespace
	}
	text, known := value.Resolve(settings{r, r.command})
	if !known || strings.Contains(text, ",") {
		return manifest.Any
	}
	return text
}

// accessFor returns one verb of a request as the server would see it. What is not known is manifest.Any.
func (r *run) accessFor(request inventory.Request, verb string) manifest.Access {
	a := manifest.Access{Verb: verb, Group: request.Group, Resource: request.Name, Namespace: r.text(request.Namespace), Name: r.text(request.Object)}
	isWide := verb == "list" || verb == "watch" || verb == "deletecollection" || request.Via == api.ViaRecorder
	switch {
	case a.Namespace == "" && !request.IsEverywhere() && !isWide:
		a.Namespace = manifest.Any
	case request.Name == "namespaces" && !isWide && verb != "create": // a namespace lies in itself
		a.Namespace = a.Name
	}
	if request.Via == api.ViaElection && verb == "create" {
		a.Name = ""
	} else if a.Name == "" && request.Object != cond.Text("") {
		a.Name = manifest.Any
	}
	return a
}

// allows reports whether the account has an access. Where the install's namespace is not known, its users may well choose the one that the code names.
func (r *run) allows(a manifest.Access) bool {
	isChosen := r.install.Namespace == "" && r.workload.Metadata.Namespace == defaultNamespace
	inOwn := a
	inOwn.Namespace = defaultNamespace
	mayBeOwn := isChosen && a.Namespace != "" && !strings.HasPrefix(a.Namespace, "kube-")
	return r.rights.Allows(a) || mayBeOwn && r.rights.Allows(inOwn)
}

// denied returns the verbs of a request that the account lacks.
func (r *run) denied(request inventory.Request) []string {
	if request.Granting != nil {
		return request.Lacks(func(string) bool { return r.mayGrant(request) })
	}
	for _, grant := range r.rights.Grants {
		if request.Guessed && slices.ContainsFunc(grant.Rules, func(rule manifest.Rule) bool { return r.program.MayBeSpelled(request, rule.Groups, rule.Resources) }) {
			return nil
		}
	}
	return request.Lacks(func(verb string) bool { return r.allows(r.accessFor(request, verb)) })
}

// ownGrants leaves out what every account has.
func (r *run) ownGrants() []manifest.Grant {
	return slices.DeleteFunc(slices.Clone(r.rights.Grants), func(g manifest.Grant) bool { return g.Binding.File == "" })
}
