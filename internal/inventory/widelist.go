package inventory

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/origin"
	"github.com/kubevet/kubevet/internal/inventory/trace"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/kube/kinds"
	"github.com/kubevet/kubevet/internal/report"
)

// A WideList is a reconciler's List or DeleteAllOf of a namespaced kind, whose options name no namespace but are made
// from other fields of some object than its namespace, its UID and its owners.
type WideList struct {
	Request
	// Fields and Constants are what its options are made from. IsPartial says that something out of sight is among that too.
	Fields    []ObjectField
	Constants []string
	IsPartial bool
	// Written is where an item is deleted or changed, if one is.
	Written *report.Position
	// ReadIn and CreatedIn have the fields that give the namespace where the reconciler gets, and where the binary
	// creates, an object of the listed kind. A namespace that is no field is a blank one.
	ReadIn, CreatedIn []ObjectField

	collector *collector
	worker    *worker
	found     found
}

// Tenancy says for the objects of how many namespaces it is made.
func (l WideList) Tenancy() Tenancy { return l.collector.tenancyOf(l.worker, l.found) }

// IsFiltered reports whether the reconciler tests the namespace or the owner of the items. It searches all the reconciler's
// tests, and isKnown is false if they are too many.
func (l WideList) IsFiltered() (is, isKnown bool) {
	c := l.collector
	variables := c.objectsSent(l.found)
	isItem := func(o origin.Origin) bool { return o.Class == origin.Field && slices.Contains(variables, o.Object) }
	// Once it has passed through a library, an item is known only by its type, if by that.
	mayBeItem := func(o origin.Origin) bool {
		isOfKind := o.Class == origin.Field && c.fieldOf(o, nil).Kind == l.Kind
		isLostField := o.Class == origin.Lost && o.Text != ""
		return o.Object == nil && (isOfKind || isLostField)
	}
	var makers []*link.Frame
	for _, variable := range variables {
		if frame := variable.Root().Frame; frame != nil {
			makers = append(makers, frame)
		}
	}
	near := slices.Collect(link.Below(makers))
	if is, isKnown = c.testsIdentity(near, func(o origin.Origin) bool { return isItem(o) || mayBeItem(o) }); is || !isKnown {
		return is, isKnown
	}
	return c.testsIdentity(l.worker.frames, isItem)
}

type listKey struct {
	place    report.Position
	resource Resource
}

// maxListers bounds the runs of one list that are looked into, as those of a wrapper are for each of its callers.
const maxListers = 16

// WideLists returns those of all reconcilers.
func (i *Inventory) WideLists() (lists []WideList) {
	tried := map[listKey][]origin.Value{}
	for _, w := range i.judgedWorkers() {
		lists = i.c.appendWideLists(lists, w, tried)
	}
	return lists
}

// appendWideLists adds a worker's. tried has, for each place and resource, the runs that have been looked into.
func (c *collector) appendWideLists(lists []WideList, w *worker, tried map[listKey][]origin.Value) []WideList {
	for _, f := range c.found {
		isListed := func(list WideList) bool { return list.Place == f.Place && list.Resource == f.Resource }
		if !w.has[f.site.Frame.Base()] || !c.spansNamespaces(f) || slices.ContainsFunc(lists, isListed) {
			continue
		}
		call, ok := c.origins.At(f.call.Site)
		key := listKey{f.Place, f.Resource}
		if !ok || len(tried[key]) == maxListers || slices.Contains(tried[key], call) {
			continue
		}
		tried[key] = append(tried[key], call)
		list := WideList{Request: f.Request, collector: c, worker: w, found: f}
		options := c.origins.Until(call.Arg(len(call.Term().Args)-1), isIdentity)
		if slices.ContainsFunc(options, isIdentity) {
			continue
		}
		for _, o := range options {
			switch o.Class {
			case origin.Field:
				list.Fields, list.IsPartial = appendNew(list.Fields, c.fieldOf(o, w)), list.IsPartial || o.IsRemote
			case origin.Constant:
				list.Constants = appendNew(list.Constants, o.Text)
			case origin.Lost:
				list.IsPartial = true
			}
		}
		if list.Fields != nil {
			if !list.IsPartial {
				c.describeItems(&list, f, w)
			}
			lists = append(lists, list)
		}
	}
	return lists
}

// spansNamespaces reports whether a request is a list that nothing but perhaps a setting of its cache keeps to a namespace.
func (c *collector) spansNamespaces(f found) bool {
	isRuntimes := f.Via == api.ViaRead || f.Via == api.ViaRuntime
	mayBeAll := f.IsEverywhere() || f.Namespace.Source.IsSetting() || f.Cache == Either || f.call.Sends("DeleteAllOf")
	if !isRuntimes || !f.call.Sends("List", "DeleteAllOf") || !mayBeAll || c.scopeOf(f.Request) != kinds.Namespaced {
		return false
	}
	isAlwaysKept := c.isRequired(f.Namespace.Source, f.Namespace.Name) || c.withRequiredSettings(f.When).IsNever()
	if isAlwaysKept || slices.ContainsFunc(c.t.ClientsOf(f.call), isKeptToNamespace) {
		return false
	}
	// An InNamespace that is empty asks for all namespaces on purpose.
	isNamed := false
	c.optionsIn(f.call, func(option *link.Object, _ cond.Cond) {
		isNamed = isNamed || option.Type.Name() == api.Client+".InNamespace" || slices.ContainsFunc(c.t.Content(option), setsNamespace)
	})
	return !isNamed && !slices.ContainsFunc(c.listedNamespaces(f.call), isSomeNamespace)
}

func setsNamespace(options *link.Object) bool {
	return options.Own("Namespace") != nil && len(options.Own("Namespace").Writers) > 0
}

func (c *collector) scopeOf(r Request) kinds.Scope {
	for parts, id := range c.resources {
		if id.Resource == r.Resource && parts.GoType == r.GoType && id.kind.Scope != "" {
			return id.kind.Scope
		}
	}
	return ""
}

// describeItems finds what is done with the items of a list, and where else objects of their kind are read and made.
func (c *collector) describeItems(list *WideList, f found, w *worker) {
	variables := c.objectsSent(f)
	for _, other := range c.found {
		if other.Resource != f.Resource || other.call == nil || other.Via == api.ViaWatch || other.Via == api.ViaOwner {
			continue
		}
		_, holder, path, ok := c.namespaceArgument(other.call)
		var namespaces []origin.Origin
		if ok {
			namespaces = c.origins.Of(holder, nil, path...)
		}
		switch isOwn := w.has[other.site.Frame.Base()]; {
		case other.Verbs[0] == "create":
			list.CreatedIn = c.withNamespaces(list.CreatedIn, namespaces, w)
		case isOwn && other.call.Sends("Get"):
			list.ReadIn = c.withNamespaces(list.ReadIn, namespaces, w)
		case isOwn && isWrite(other.Verbs[0]) && list.Written == nil:
			if slices.ContainsFunc(namespaces, func(o origin.Origin) bool { return slices.Contains(variables, o.Object) }) {
				list.Written = &other.Place
			}
		}
	}
}

func (c *collector) withNamespaces(fields []ObjectField, namespaces []origin.Origin, w *worker) []ObjectField {
	if namespaces == nil {
		return appendNew(fields, ObjectField{})
	}
	for _, o := range namespaces {
		if o.Class == origin.Field {
			fields = appendNew(fields, c.fieldOf(o, w))
		} else if o.Class != origin.Shared {
			fields = appendNew(fields, ObjectField{})
		}
	}
	return fields
}

// testsIdentity reports whether some code tests an item's namespace or owner, or any of an item against those of another object.
func (c *collector) testsIdentity(frames []*link.Frame, isItem func(origin.Origin) bool) (tests, isKnown bool) {
	isItemsIdentity := func(o origin.Origin) bool { return isItem(o) && isIdentity(o) }
	return c.origins.Search(frames, origin.Comparisons, func(operands [][]origin.Origin) bool {
		hasItem, hasOther := false, false
		for _, operand := range operands {
			switch {
			case slices.ContainsFunc(operand, isItemsIdentity):
				return true
			case slices.ContainsFunc(operand, isItem):
				hasItem = true
			default:
				hasOther = hasOther || isOnlyIdentity(operand)
			}
		}
		return hasItem && hasOther
	})
}

func isIdentity(o origin.Origin) bool {
	first, _, _ := strings.Cut(o.Text, ".")
	return o.Class != origin.Constant && slices.Contains([]string{"Namespace", "UID", "OwnerReferences"}, first)
}

// isOnlyIdentity reports whether a value is some object, or its namespace or UID, with at most its name besides.
func isOnlyIdentity(origins []origin.Origin) (has bool) {
	for _, o := range origins {
		switch {
		case o.Class != origin.Field, o.Text == "Name":
		case o.Text == "", isIdentity(o):
			has = true
		default:
			return false
		}
	}
	return has
}

func isKeptToNamespace(client trace.Client) bool { return client.Namespaces != nil }

func isSomeNamespace(alt trace.Alt) bool { return alt.Value != cond.Text("") }
