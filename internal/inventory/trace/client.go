package trace

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file follows a client back to its config, and notes what each call on the way adds.

// An Identity says as whom a client makes its requests.
type Identity uint8

// The identities.
const (
	// Untraced is of a client whose config is out of sight.
	Untraced Identity = iota
	Own
	// Unclear is of a config that may or may not be the pod's.
	Unclear
	Other
	Impersonated
	// Nobody is of a fake, and of a broadcaster with no sink.
	Nobody
)

// A Client is one way in which a config, a client or an informer comes about.
type Client struct {
	Identity Identity
	// Config is where its config is made.
	Config *link.Object
	// Builder makes its manager, its cluster, its cache or the client itself. Access takes it from a manager or a cluster.
	Builder *link.Call
	Access  api.Step
	// Names, Namespaces and Subresources are set if it is kept to some.
	Names        []Name
	Namespaces   []Alt
	Subresources []Alt
	// As is the struct that names the user whom it impersonates, if that is in sight.
	As *link.Object
	// Versions are what its config has for a GroupVersion.
	Versions []Name
	// Typed is the package of the generated client that it is, or comes from.
	Typed string
	When  cond.Cond
	// Account is the condition under which no kubeconfig takes the place of the pod's account.
	Account cond.Cond

	// last is the latest call that has narrowed it.
	last *link.Call
}

var untraced = []Client{{When: cond.Always, Account: cond.Always}}

// maxClients bounds the ways of one client. Past it, only their identities are kept apart.
const maxClients = 64

func joinClients(all, more []Client, when cond.Cond) []Client {
	for _, client := range more {
		if client.When = client.When.And(when); client.When.IsNever() {
			continue
		}
		if len(all) >= maxClients {
			client = Client{Identity: client.Identity, When: cond.Sometimes, Account: client.Account}
		}
		i := slices.IndexFunc(all, func(c Client) bool {
			isBuiltAlike := c.Builder == client.Builder && c.Access == client.Access && c.last == client.last
			return c.Identity == client.Identity && c.Config == client.Config && isBuiltAlike &&
				slices.EqualFunc(c.Versions, client.Versions, func(a, b Name) bool { return a.Parts == b.Parts })
		})
		if i < 0 {
			all = append(all, client)
		} else {
			all[i].When = all[i].When.Or(client.When)
		}
	}
	return all
}

// ClientPosition returns which argument of a call is its client.
func ClientPosition(c *link.Call) int {
	if c.Callee == nil || len(c.Callee.Clients) == 0 {
		return 0
	}
	if isOnClient := c.Op == graph.Invoke && c.Callee.Op.Class == api.Sends; isOnClient {
		return 0
	}
	return c.Callee.Clients[0]
}

// ClientsOf returns those with which a call may be made.
func (t *Tracer) ClientsOf(c *link.Call) []Client { return t.ClientsAt(c, ClientPosition(c)) }

// ClientsAt returns those of one argument.
func (t *Tracer) ClientsAt(c *link.Call, position int) []Client {
	return slices.Clone(rememberOutermost(t, t.arguments, link.Use{Call: c, Position: position}, func() []Client { return t.findClients(c, position) }))
}

func (t *Tracer) findClients(c *link.Call, position int) (clients []Client) {
	objects, isTraced := c.Argument(position), false
	for _, o := range objects {
		found := t.Clients(o)
		isTraced, clients = isTraced || found != nil, joinClients(clients, found, t.Holds(c.Frame, c.Arg(position), o))
	}
	if !isTraced && (len(objects) == 0 || t.clients.depth == 0) {
		return untraced
	}
	return clients
}

// ClientsIn returns those that a field points to.
func (t *Tracer) ClientsIn(cell *link.Object) (clients []Client) {
	for _, o := range t.Content(cell) {
		clients = joinClients(clients, t.Clients(o), t.Stored(cell, o))
	}
	return clients
}

// Clients returns the ways of one object. They are none only while it is itself being traced.
func (t *Tracer) Clients(o *link.Object) []Client {
	return t.clients.answer(o, func() []Client {
		if o.Class == link.Box {
			return t.boxedClients(o)
		}
		return t.configured(o, t.origins(o))
	})
}

func (t *Tracer) boxedClients(box *link.Object) (clients []Client) {
	if len(t.Content(box)) == 0 {
		return untraced
	}
	for _, o := range t.Content(box) {
		clients = joinClients(clients, t.Clients(o), t.Holds(box.Frame, box.Arg(0), o))
	}
	return clients
}

func (t *Tracer) origins(o *link.Object) (clients []Client) {
	switch {
	case o.IsForeign && o.Parent != nil && o.Root().IsPassed() && o.Root().Call.Cause().Step() == api.Registers:
		// What is in a reconciler's request has come through its queue, from anywhere.
		return with(untraced, Unclear)
	case o.IsForeign && o.Parent != nil:
		return t.Clients(o.Parent)
	case o.IsPassed() && o.Call.Cause() != nil && len(o.Call.Cause().Callee.Clients) > 0:
		// A library hands on the config that it has, or something of its own making.
		for _, client := range t.ClientsOf(o.Call.Cause()) {
			clients = append(clients, Client{Identity: client.Identity, Config: client.Config, When: client.When, Account: client.Account})
		}
		return clients
	case o.Class == link.Foreign && o.Result >= 0 && o.Call.Callee != nil:
		return t.made(o)
	case o.IsForeign:
		return untraced
	}
	isTraced := false
	for _, base := range o.Bases {
		if !isBlank(base) {
			isTraced, clients = true, joinClients(clients, t.Clients(base), cond.Always)
		}
	}
	// A library's struct, or the program's own wrapper, has its client in a field.
	for _, part := range o.Parts() {
		if !isTraced && t.holdsClient(part) {
			isTraced, clients = true, joinClients(clients, t.ClientsIn(part), cond.Always)
		}
	}
	switch {
	case isTraced:
		return clients
	case o.Type.Name() == api.REST+".Config":
		return []Client{{Identity: t.identityOfLiteral(o), Config: o, When: cond.Always, Account: cond.Always}}
	case o.Parent != nil && !o.IsElement() && o.Parent.Type.Name() != "" && api.IsLibrary(model.Qualifier(o.Parent.Type.Name())):
		return t.Clients(o.Parent)
	}
	return untraced
}

func (t *Tracer) holdsClient(field *link.Object) bool {
	return len(field.Writers) > 0 && slices.ContainsFunc(t.Content(field), func(o *link.Object) bool { return t.IsClient(o) })
}

// IsClient reports whether a library has made an object as a config, a client or a transport.
func (t *Tracer) IsClient(o *link.Object) bool {
	if o.Class == link.Box {
		return slices.ContainsFunc(t.Content(o), func(inner *link.Object) bool { return inner.Class != link.Box && t.IsClient(inner) })
	}
	if o.Class != link.Foreign || o.Result != 0 {
		return o.Type.Name() == api.REST+".Config"
	}
	return o.Call.Step().MakesClient()
}

func (t *Tracer) identityOfLiteral(config *link.Object) Identity {
	for _, field := range []string{"BearerTokenFile", "BearerToken"} {
		if slices.ContainsFunc(t.Cell(t.Field(config, field)), isOfAccount) {
			return Own
		}
		for _, w := range t.Field(config, field).Writers {
			if loaded := w.Frame.At(w.Arg(1)); loaded.Op == graph.Load && w.Frame.At(loaded.Arg(0)).Text == field {
				if identity := t.identityAt(w.Frame.At(loaded.Arg(0))); identity != Untraced {
					return identity
				}
			}
		}
	}
	if config.Own("Host") != nil {
		return Other
	}
	return Unclear
}

// isOfAccount reports whether a string is the path of one of the files of the pod's account, or what is in one.
func isOfAccount(alt Alt) bool {
	return strings.Contains(alt.Name+alt.Pattern, "/serviceaccount/")
}

// identityAt returns that of the configs whose field is at an address.
func (t *Tracer) identityAt(field link.Site) (identity Identity) {
	for _, config := range field.Frame.Objects(field.Arg(0)) {
		if !t.IsClient(config) {
			continue
		}
		for _, client := range t.Clients(config) {
			if identity != Untraced && identity != client.Identity {
				return Unclear
			}
			identity = client.Identity
		}
	}
	return identity
}

// configured applies what the program writes to a config.
func (t *Tracer) configured(config *link.Object, clients []Client) []Client {
	if content := config.Own("ContentConfig"); content != nil && writers(content.Own("GroupVersion")) > 0 {
		clients = slices.Clone(clients)
		for i := range clients {
			clients[i].Versions, clients[i].last = nil, nil
			for _, w := range content.Own("GroupVersion").Writers {
				clients[i].Versions = joinNames(clients[i].Versions, t.NamesAt(w.Frame, w.Arg(1)), cond.Always)
			}
		}
	}
	if as := config.Own("Impersonate"); as != nil && len(as.Writers)+writers(as.Own("UserName")) > 0 {
		when := IsEmpty(t.Cell(t.Field(as, "UserName")), false)
		// A name that a resource or a file gives may well be required there, so only the command line shows that there is none.
		isLeft := cond.WithNo(cond.WithNo(t.leavesUser(config), cond.Field), cond.Opaque)
		impersonated := with(clients, Impersonated)
		for i := range impersonated {
			impersonated[i].As = as
		}
		clients = joinClients(joinClients(nil, impersonated, when), clients, cond.Unless(when, notImpersonated).Or(isLeft))
	}
	for _, field := range []string{"Host", "BearerToken"} {
		isFromElsewhere := config.Class != link.Variable || len(config.Bases) > 0
		if cell := config.Own(field); writers(cell) > 0 && isFromElsewhere {
			var when cond.Cond
			for _, w := range cell.Writers {
				if slices.ContainsFunc(t.Values(w.Frame, w.Arg(1)), func(alt Alt) bool { return alt.Source == cond.Data || alt.Source == cond.Field }) {
					when = when.Or(t.earlier(w))
				}
			}
			clients = joinClients(joinClients(nil, with(clients, Unclear), when), clients, cond.Unless(when, "its config is left as it is"))
		}
	}
	return clients
}

const notImpersonated = "no user is impersonated"

// leavesUser returns the condition under which a config that may name a user is seen to be used without one.
func (t *Tracer) leavesUser(config *link.Object) cond.Cond {
	user := t.Field(config, "Impersonate", "UserName")
	when := BySettings(IsEmpty(t.Cell(user), true))
	var later []write
	for _, w := range slices.Concat(user.Writers, user.Parent.Writers) {
		if w.Flags&graph.Initial != 0 {
			return when
		}
		later = append(later, write{Site: w})
	}
	isTooEarly := func(use link.Use) bool {
		return use.Step().MakesClient() && !slices.ContainsFunc(later, func(w write) bool { return w.Frame != use.Frame || isBefore(w.Pos, use.Pos) })
	}
	if slices.ContainsFunc(config.Uses, isTooEarly) {
		when = when.Or(cond.On(cond.Doubt, notImpersonated))
	}
	return when.Or(t.outlasts(write{}, later))
}

func writers(cell *link.Object) int {
	if cell == nil {
		return 0
	}
	return len(cell.Writers)
}

func with(clients []Client, identity Identity) []Client {
	changed := slices.Clone(clients)
	for i := range changed {
		changed[i].Identity = max(changed[i].Identity, identity)
	}
	return changed
}

var noKubeconfig = IsEmpty(Only(cond.Value{Source: cond.Flag, Name: "kubeconfig"}), true).
	And(IsEmpty(Only(cond.Value{Source: cond.Env, Name: "KUBECONFIG"}), true))

// made returns the ways of a client that an unread call returns.
func (t *Tracer) made(o *link.Object) []Client {
	c := o.Call
	root := Client{Identity: Own, Config: o, When: cond.Always, Account: cond.Always}
	switch c.Step() {
	case api.LoadsOwn:
		if c.Name() != "InClusterConfig" {
			root.Account = noKubeconfig
		}
		return []Client{root}
	case api.LoadsFile:
		return t.fromFile(c, root)
	case api.LoadsOther:
		return with([]Client{root}, Other)
	case api.Fakes:
		return with([]Client{root}, Nobody)
	case api.Impersonates:
		return with(t.ClientsOf(c), Impersonated)
	case api.Broadcasts:
		return t.sinksOf(o)
	}
	position := ClientPosition(c)
	if len(c.Callee.Clients) == 0 && c.Op != graph.Invoke {
		// Its client may be in a struct of options, or be of a type that the table does not know as one.
		position = slices.IndexFunc(c.Args, func(arg graph.Reg) bool { return slices.ContainsFunc(c.Frame.Objects(arg), t.HasClient) })
		if position < 0 {
			return untraced
		}
	}
	clients := slices.Clone(t.ClientsAt(c, position))
	for i := range clients {
		t.narrow(&clients[i], c)
		clients[i].When = clients[i].When.And(t.isStarted(o))
	}
	return clients
}

// HasClient is IsClient also for a struct that has one in a field.
func (t *Tracer) HasClient(o *link.Object) bool {
	return t.IsClient(o) || !o.IsForeign && slices.ContainsFunc(o.Parts(), t.holdsClient)
}

// fromFile returns the ways of a config that is read from a kubeconfig file, or else is the pod's.
func (t *Tracer) fromFile(c *link.Call, root Client) (clients []Client) {
	files := t.Values(c.Frame, c.Named("kubeconfigPath"))
	if c.Named("kubeconfigPath") == 0 {
		files, root.Account = zero, IsEmpty(Only(cond.Value{Source: cond.Env, Name: "KUBECONFIG"}), true)
		for _, box := range c.Argument(1) {
			for _, rules := range t.Content(box) {
				if cell := rules.Own("ExplicitPath"); cell != nil && len(cell.Writers)+len(cell.Bases) > 0 {
					files = t.explicitPath(cell)
				}
			}
		}
	}
	for _, file := range files {
		client := root
		switch {
		case file.Source.IsSetting():
			client.Account = root.Account.And(cond.Equal(file.Value, cond.Text(""), false))
		case file.Source == cond.Opaque:
			client.Account = cond.DependsOn(file.Value)
		case file.Text() != "":
			client.Identity = Unclear
		}
		clients = joinClients(clients, []Client{client}, file.When)
	}
	return clients
}

// explicitPath returns the file that loading rules name. Those that a library makes start with none.
func (t *Tracer) explicitPath(cell *link.Object) (files []Alt) {
	var named cond.Cond
	for _, base := range cell.Bases {
		if base.Root().Call.Step() == api.DefinesFlag {
			files, named = union(files, t.Cell(base), nil), cond.Always
		}
	}
	for _, w := range cell.Writers {
		when := t.guard(w.Frame, w.Guard)
		files, named = union(files, Under(t.Values(w.Frame, w.Arg(1)), when), nil), named.Or(when)
	}
	return union(files, Under(zero, named.Not()), nil)
}

func (t *Tracer) sinksOf(broadcaster *link.Object) (clients []Client) {
	for _, use := range broadcaster.Uses {
		if use.Position == 0 && use.Step() == api.StartsSink {
			clients = joinClients(clients, t.ClientsAt(use.Call, 1), t.earlier(use.Site))
		}
	}
	if clients == nil {
		return with(untraced, Nobody)
	}
	return clients
}

// narrow notes what a call that derives one client from another adds.
func (t *Tracer) narrow(client *Client, c *link.Call) {
	op := c.Callee.Op
	switch op.Step {
	case api.BuildsManager, api.BuildsCluster, api.BuildsCache, api.BuildsClient:
		*client = Client{Identity: client.Identity, Config: client.Config, As: client.As, Builder: c, When: client.When, Account: client.Account}
		return
	case api.GetsClient, api.GetsReader, api.GetsCache:
		client.Access = op.Step
	case api.SelectsStatus:
		client.Subresources, client.last = Only(cond.Text("status")), c
	}
	if op.Parts > 0 {
		client.Subresources, client.last = t.Values(c.Frame, c.Arg(op.Parts)), c
	}
	if namespaces := t.namespacesGiven(c); namespaces != nil {
		client.Namespaces, client.last = namespaces, c
	}
	if c.Callee.Serves != "" {
		client.Names, client.last = []Name{{Parts{GoType: c.Callee.Serves}, cond.Always}}, c
	} else if op.Object > 0 && op.Step == api.Derives {
		if client.Names, client.last = t.NamesAt(c.Frame, c.Arg(op.Object)), c; client.Names == nil {
			client.Names = nameless
		}
	}
	if len(c.Callee.Results) > 0 && strings.Contains(c.Callee.Results[0], "/typed/") {
		client.Typed, client.last = model.Qualifier(c.Callee.Results[0]), c
	}
}

// namespacesGiven returns the argument for a namespace, which a factory of informers takes among its options.
func (t *Tracer) namespacesGiven(c *link.Call) (alts []Alt) {
	if position := c.Callee.Op.Namespace; position > 0 {
		return t.Values(c.Frame, c.Arg(position))
	}
	if !strings.HasPrefix(c.Name(), "New") || !strings.Contains(c.Name(), "InformerFactory") {
		return nil
	}
	limits := func(option *link.Object) bool { return option.Call != nil && option.Call.Name() == "WithNamespace" }
	var limited cond.Cond
	for _, list := range c.Frame.Objects(c.Named("options")) {
		for _, element := range t.Elements(list) {
			for _, option := range t.Content(element) {
				when := t.Holds(c.Frame, c.Named("options"), list).And(t.Stored(element, option))
				if limits(option) {
					alts, limited = union(alts, Under(t.Values(option.Frame, option.Arg(1)), when), nil), limited.Or(when)
				} else if option.Call == nil || option.Call.Callee == nil {
					return Unknown
				}
			}
		}
	}
	everywhere := cond.Unless(limited, "its informers are kept to no namespace")
	if !limited.IsNever() {
		everywhere = everywhere.Or(t.LackingMember(limits).Given(c.Site, c.Named("options")))
	}
	return union(alts, Under(Only(cond.Text("")), everywhere), nil)
}
