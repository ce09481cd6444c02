package inventory

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/trace"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/report"
)

// Finalizers are the changes that a binary makes to those of its objects.
type Finalizers struct {
	// Added has those that a reconciler gives the kind that it is for.
	Added   []FinalizerChange `json:"added,omitempty"`
	Removed []FinalizerChange `json:"removed,omitempty"`
}

// A FinalizerChange is one statement for one finalizer and one kind. An empty Name or Kind may be any.
type FinalizerChange struct {
	Statement
	Name string `json:"name,omitempty"`
	Kind string `json:"kind,omitempty"`
	// Package declares the kind, unless that is built in.
	Package string `json:"package,omitempty"`
}

func (f FinalizerChange) isLike(other FinalizerChange) bool {
	return f.Name == other.Name && f.Kind == other.Kind
}

// Removal returns a statement that may take an added finalizer off again. One that names it comes first.
func (f Finalizers) Removal(added FinalizerChange) (removal FinalizerChange, exists bool) {
	for _, name := range []string{added.Name, ""} {
		for _, removal := range f.Removed {
			if removal.Name == name && (removal.Kind == added.Kind || removal.Kind == "") {
				return removal, true
			}
		}
	}
	return FinalizerChange{}, false
}

// Unremoved is what a finding on an added finalizer takes for undone in the other binaries.
func (f FinalizerChange) Unremoved() *report.Absence {
	return &report.Absence{Deeds: []string{removes(f.Name, ""), removes("", f.Package+"."+f.Kind), removes("", f.Package)}}
}

func removes(name, from string) string { return "removes the finalizer " + name + " of " + from }

func (c *collector) addFinalizerChanges(workers []*worker) {
	for _, call := range c.t.Unread {
		switch isHelper := call.Callee != nil && call.Callee.Package == api.ControllerUtil; {
		case isHelper && call.Name() == "AddFinalizer":
			c.addFinalizer(workers, call.Site, call.Argument(1), c.t.Values(call.Frame, call.Arg(2)))
		case isHelper && strings.HasPrefix(call.Name(), "RemoveFinalizer"):
			c.removeFinalizer(call.Site, call.Argument(1), c.t.Values(call.Frame, call.Arg(2)))
		case call.Name() == "SetFinalizers":
			c.assignFinalizers(workers, call.Site, call.Argument(0))
		case call.Name() == "Finalize" && call.Callee.Package == api.Finalizer:
			c.removeFinalizer(call.Site, call.Argument(2), trace.Unknown)
		case c.mayPatchFinalizers(call):
			for _, change := range c.changesOf(call.Site, c.t.Targets(call), trace.Unknown) {
				c.noteRemoval(change)
			}
		}
	}
	for _, store := range c.t.Stores("Finalizers")["Finalizers"] {
		c.assignFinalizers(workers, store, store.Records())
	}
	for _, frame := range c.t.Frames {
		// A function that is given the address of the list may do anything to it.
		for _, call := range frame.Calls {
			for _, arg := range call.Args {
				if address := frame.At(arg); address.Op == graph.Field && address.Text == "Finalizers" {
					c.removeFinalizer(call.Site, frame.Objects(address.Arg(0)), trace.Unknown)
				}
			}
		}
		// An unstructured object has its finalizers under this key.
		if slices.ContainsFunc(frame.Code(), func(in graph.Instr) bool { return in.Op == graph.Const && in.Text == "finalizers" }) {
			c.removeFinalizer(link.Site{Frame: frame, Instr: &graph.Instr{}}, nil, trace.Unknown)
		}
	}
}

// mayPatchFinalizers reports whether a request is a patch that is not worked out from an object that the program has changed.
func (c *collector) mayPatchFinalizers(call *link.Call) bool {
	if !call.Sends("Patch", "Apply") || call.Cause() != nil {
		return false
	}
	isOfWhole := func(client trace.Client) bool { return client.Subresources == nil }
	if !slices.ContainsFunc(c.t.ClientsOf(call), isOfWhole) {
		return false
	} else if op := call.Callee.Op; op.Via != api.ViaRuntime || op.Patch == 0 {
		return true
	}
	patches, _ := c.unboxed(call.Argument(call.Callee.Op.Patch))
	return len(patches) == 0 || slices.ContainsFunc(patches, func(patch *link.Object) bool {
		return patch.Call == nil || !strings.Contains(patch.Call.Name(), "MergeFrom")
	})
}

// assignFinalizers takes an append to an object's own list for an addition. Any other list may lack any finalizer.
func (c *collector) assignFinalizers(workers []*worker, site link.Site, objects []*link.Object) {
	list := site.Frame.At(site.Arg(1))
	if isAppend := list.Op == graph.Merge && len(list.Args) == 4 && list.Args[1] == 0; isAppend {
		head, tail := site.Frame.At(list.Args[0]), site.Frame.At(list.Args[2])
		isOwnList := head.Op == graph.Outside || head.Op == graph.Result && site.Frame.CallAt(head.Arg(0)).Name() == "GetFinalizers"
		if isOwnList && tail.Op == graph.New {
			c.addFinalizer(workers, site, objects, c.t.Members(site.Frame.Objects(list.Args[2])))
			return
		}
	}
	isLiteral := site.Op == graph.Store && site.Flags&graph.Initial != 0 && list.Op == graph.New
	if !isLiteral {
		c.removeFinalizer(site, objects, trace.Unknown)
	}
}

func (c *collector) addFinalizer(workers []*worker, site link.Site, objects []*link.Object, names []trace.Alt) {
	isNameless := func(change FinalizerChange) bool { return change.Name == "" }
	changes := slices.DeleteFunc(c.changesOf(site, c.kindsOf(objects), names), isNameless)
	// The names are an upper bound, so one among several is no witness.
	if slices.ContainsFunc(changes, func(other FinalizerChange) bool { return other.Name != changes[0].Name }) {
		return
	}
	for _, change := range changes {
		isOwn := func(w *worker) bool { return w.own != nil && w.own.Kind == change.Kind && w.has[site.Frame.Base()] }
		if slices.ContainsFunc(workers, isOwn) && !slices.ContainsFunc(c.Finalizers.Added, change.isLike) {
			change.Path = c.pathTo(site)
			c.Finalizers.Added = append(c.Finalizers.Added, change)
		}
	}
}

func (c *collector) removeFinalizer(site link.Site, objects []*link.Object, names []trace.Alt) {
	for _, change := range c.changesOf(site, c.kindsOf(objects), names) {
		c.noteRemoval(change)
	}
}

func (c *collector) noteRemoval(change FinalizerChange) {
	if slices.ContainsFunc(c.Finalizers.Removed, change.isLike) {
		return
	}
	c.Finalizers.Removed = append(c.Finalizers.Removed, change)
	switch {
	case change.Name != "":
		c.Deeds = append(c.Deeds, removes(change.Name, ""))
	case change.Package != "":
		c.Deeds = append(c.Deeds, removes("", change.Package+"."+change.Kind))
	case change.Kind == "":
		for _, pkg := range c.Packages {
			if len(c.t.Kinds.KindsOf(pkg)) > 0 {
				c.Deeds = append(c.Deeds, removes("", pkg))
			}
		}
	}
}

// kindsOf returns those of some objects, or of those whose metadata they are.
func (c *collector) kindsOf(objects []*link.Object) (owners []trace.Name) {
	for _, o := range objects {
		if o.Name == "ObjectMeta" {
			o = o.Parent
		}
		if _, isTyped := c.t.KindOf(o.Type.Name()); isTyped {
			owners = append(owners, trace.Name{Parts: trace.Parts{GoType: o.Type.Name()}})
		} else {
			owners = append(owners, c.t.Names(o)...)
		}
	}
	return owners
}

// changesOf pairs each kind with each name.
func (c *collector) changesOf(site link.Site, owners []trace.Name, names []trace.Alt) (changes []FinalizerChange) {
	if owners == nil {
		owners = []trace.Name{{}}
	}
	if len(names) == 0 {
		names = trace.Unknown
	}
	for _, owner := range owners {
		for _, name := range names {
			change := FinalizerChange{Kind: c.kindOf(owner.Parts).Name, Package: packageOfKind(owner.GoType)}
			if change.Place = placeOf(site); name.IsConstant() {
				change.Name = name.Name
			}
			// The zero that a variable starts with is no name.
			if change.Name != "" || !name.IsConstant() || len(names) == 1 {
				changes = append(changes, change)
			}
		}
	}
	return changes
}

func packageOfKind(goType string) string {
	if pkg := model.Qualifier(goType); !api.IsLibrary(pkg) {
		return pkg
	}
	return ""
}
