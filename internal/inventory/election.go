package inventory

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/trace"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// A lock is what an election takes.
type lock struct {
	clients []trace.Client
	// sorts are as in resourcelock, such as "leases".
	sorts, namespaces, names []trace.Alt
	// recorders get its events. The manager's has the lock's own client.
	recorders []trace.Client
}

var lockVerbs = []string{"get", "create", "update"}

func (c *collector) addManagerElection(manager *link.Call) {
	for _, options := range c.optionsOf(manager) {
		when := c.isOn(c.t.Field(options, "LeaderElection")).And(c.t.Holds(manager.Frame, manager.Arg(2), options))
		given := c.t.Field(options, "LeaderElectionResourceLockInterface")
		c.eachIn([]*link.Object{given}, func(o *link.Object, isSet cond.Cond) {
			c.addLocks(manager, []*link.Object{o}, lockVerbs, when.And(isSet))
		})
		when = when.And(c.isUnset("the manager makes its own lock", given))
		l, config := c.runtimeLock(options, c.t.ClientsOf(manager)), c.t.Field(options, "LeaderElectionConfig")
		if own := c.t.ClientsIn(config); own != nil && !options.IsForeign {
			apart := l
			apart.clients = own
			c.addLock(manager, apart, lockVerbs, when)
			when = when.And(c.isUnset("the election has no config of its own", config))
		}
		c.addLock(manager, l, lockVerbs, when)
	}
}

// runtimeLock reads controller-runtime's options. With no namespace, it takes the pod's.
func (c *collector) runtimeLock(options *link.Object, clients []trace.Client) lock {
	cell := func(name string) []trace.Alt { return c.t.Cell(c.t.Field(options, name)) }
	l := lock{clients: clients, recorders: clients, sorts: cell("LeaderElectionResourceLock"), names: cell("LeaderElectionID")}
	for _, alt := range cell("LeaderElectionNamespace") {
		if alt.IsConstant() || alt.Source.IsSetting() {
			l.namespaces = append(l.namespaces, trace.Under(trace.Only(cond.Value{Source: cond.Pod}), trace.IsEmpty([]trace.Alt{alt}, true))...)
			alt.When = trace.IsEmpty([]trace.Alt{alt}, false)
		}
		l.namespaces = append(l.namespaces, alt)
	}
	return l
}

// addElector adds the requests of client-go's elector, or of one call of a lock.
func (c *collector) addElector(call *link.Call) {
	if call.Arg(0) != 0 {
		c.addLocks(call, call.Argument(0), call.Callee.Op.Verbs, cond.Always)
		return
	}
	var locks []*link.Object
	for _, config := range call.Argument(len(call.Args) - 1) {
		locks = append(locks, c.t.Content(c.t.Field(config, "Lock"))...)
	}
	c.addLocks(call, locks, call.Callee.Op.Verbs, cond.Always)
}

func (c *collector) addLocks(call *link.Call, values []*link.Object, verbs []string, when cond.Cond) {
	// The methods of the program's own lock make its requests.
	own := func(o *link.Object) bool { return o.Class == link.Box && c.t.IsRead(packageOfType(o)) }
	locks, _ := c.unboxed(slices.DeleteFunc(slices.Clone(values), own))
	if len(locks) == 0 && !slices.ContainsFunc(values, own) {
		c.addLock(call, lock{clients: []trace.Client{{When: cond.Always, Account: cond.Always}}}, verbs, when)
	}
	for _, o := range locks {
		c.addLock(call, c.lockOf(o), verbs, when)
	}
}

func (c *collector) lockOf(o *link.Object) lock {
	maker := o.Call
	l := lock{clients: c.t.Clients(o)}
	configs := []*link.Object{c.t.Field(o, "LockConfig")}
	switch {
	case maker.Step() == api.MakesLock && maker.Name() == "NewResourceLock":
		for _, options := range maker.Argument(len(maker.Args) - 1) {
			return c.runtimeLock(options, l.clients)
		}
	case maker.Step() == api.MakesLock:
		l.sorts, l.namespaces = c.t.Values(maker.Frame, maker.Named("lockType")), c.t.Values(maker.Frame, maker.Named("ns"))
		l.names, configs = c.t.Values(maker.Frame, maker.Named("name")), maker.Frame.Objects(maker.Named("rlc"))
	case !o.IsForeign:
		sort := strings.TrimSuffix(o.Type.Name()[strings.LastIndexByte(o.Type.Name(), '.')+1:], "Lock")
		l.sorts = trace.Only(cond.Text(strings.ToLower(strings.TrimSuffix(sort, "s") + "s")))
		l.namespaces, l.names = c.t.Cell(c.t.Field(o, sort+"Meta", "Namespace")), c.t.Cell(c.t.Field(o, sort+"Meta", "Name"))
		if clients := c.t.ClientsIn(c.t.Field(o, "Client")); clients != nil {
			l.clients = clients
		}
	}
	for _, config := range configs {
		if !config.IsForeign {
			l.recorders = append(l.recorders, c.t.ClientsIn(c.t.Field(config, "EventRecorder"))...)
		}
	}
	return l
}

// lockResources has what each part of the name of a sort of lock asks for. A sort that names none of them takes a lease.
var lockResources = []Resource{{"", "configmaps"}, {"", "endpoints"}, Leases}

func (c *collector) addLock(call *link.Call, l lock, verbs []string, when cond.Cond) {
	add := func(clients []trace.Client, resource Resource, verbs []string, name cond.Value, when cond.Cond) {
		for _, client := range clients {
			for _, namespace := range settled(l.namespaces, false) {
				if r := c.request(call, client); client.Identity != trace.Nobody {
					r.Via, r.Resource, r.Verbs, r.Object = api.ViaElection, resource, verbs, name
					r.Namespace, r.When = namespace.Value, r.When.And(when).And(namespace.When)
					c.add(call.Site, call, r)
				}
			}
		}
	}
	if when.IsNever() {
		return
	}
	if l.sorts == nil {
		l.sorts = trace.Unknown
	}
	for _, sort := range l.sorts {
		text := sort.Name
		if !sort.IsConstant() {
			text = sort.Default
		}
		taken := slices.DeleteFunc(slices.Clone(lockResources), func(r Resource) bool { return !strings.Contains(text, r.Name) })
		if len(taken) == 0 {
			taken = []Resource{Leases}
		}
		for _, resource := range taken {
			add(l.clients, resource, verbs, theOne(l.names), when.And(sort.When))
		}
	}
	if len(verbs) > 1 {
		add(l.recorders, Resource{Name: "events"}, []string{"create"}, unknown, when)
		add(l.recorders, Resource{Name: "events"}, []string{"patch"}, unknown, when.And(cond.On(cond.Doubt, "one of its events is repeated")))
	}
}
