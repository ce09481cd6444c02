package trace

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/kube/kinds"
)

// This file finds the kind of an object, and what is in a GroupVersionKind and its kin.

// A Name is one thing that an object may be. An empty part is not known, but for the core Group.
type Name struct {
	Parts
	When cond.Cond
}

// Parts are what a Name has apart from its condition.
type Parts struct {
	// GoType is that of a typed object.
	GoType                         string
	Group, Version, Kind, Resource string
	HasGroup                       bool
}

var nameless = []Name{{When: cond.Always}}

// maxNames bounds the alternatives of one object.
const maxNames = 400

func joinNames(all, more []Name, when cond.Cond) []Name {
	for _, name := range more {
		if len(all) >= maxNames {
			name.Parts = Parts{}
		}
		if name.When = name.When.And(when); name.When.IsNever() {
			continue
		}
		if i := slices.IndexFunc(all, func(other Name) bool { return other.Parts == name.Parts }); i >= 0 {
			all[i].When = all[i].When.Or(name.When)
		} else {
			all = append(all, name)
		}
	}
	return all
}

// NamesAt returns the names of all that a register may point to. They are none if it points to nothing.
func (t *Tracer) NamesAt(frame *link.Frame, reg graph.Reg) (names []Name) {
	for _, o := range frame.Objects(reg) {
		names = joinNames(names, t.Names(o), t.Holds(frame, reg, o))
	}
	return names
}

func (t *Tracer) namesOfAll(objects []*link.Object) (names []Name) {
	for _, o := range objects {
		names = joinNames(names, t.Names(o), cond.Always)
	}
	return names
}

// Names returns those of one object. They are none only while it is itself being traced.
func (t *Tracer) Names(o *link.Object) []Name {
	return t.names.answer(o, func() []Name {
		if o.Class != link.Box {
			return t.namesOfStruct(o)
		}
		if goType := o.Type.Name(); o.Flags&graph.TellsKind != 0 || t.isKind(goType) {
			return []Name{{Parts{GoType: goType}, cond.Always}}
		}
		if len(t.Content(o)) == 0 {
			return nameless
		}
		return t.spelled(t.NamesAt(o.Frame, o.Arg(0))) // it is not of the Go type that it has its kind from
	})
}

func (t *Tracer) isKind(goType string) bool {
	_, isKind := t.KindOf(goType)
	return isKind
}

// generated has the suffix of each sort of type that is generated for a kind, and where client-go keeps its own.
var generated = [][2]string{{"ApplyConfiguration", "k8s.io/client-go/applyconfigurations/"}, {"Informer", "k8s.io/client-go/informers/"}}

// KindOf describes the objects of a Go type, which may be that of a list of them, or one that is generated for them.
func (t *Tracer) KindOf(goType string) (kinds.Kind, bool) {
	for _, sort := range generated {
		object, isGenerated := strings.CutSuffix(goType, sort[0])
		if builtin, isBuiltin := strings.CutPrefix(object, sort[1]); isGenerated && isBuiltin {
			return t.Kinds.Kind("k8s.io/api/" + builtin)
		} else if !isGenerated {
			continue
		}
		version, name, _ := strings.Cut(path.Base(object), ".")
		fitting := slices.DeleteFunc(slices.Clone(t.Kinds.AllKinds()), func(k kinds.Kind) bool { return k.Name != name || k.Version != version })
		if len(fitting) == 1 {
			return fitting[0], true
		}
	}
	if kind, known := t.Kinds.Kind(goType); known {
		return kind, true
	}
	return t.Kinds.Kind(strings.TrimSuffix(goType, "List"))
}

// A setter gives some parts of a name.
type setter struct {
	part string
	alts []Alt
}

// isUnset reports whether an alternative is only the zero of a key that a table lacks, with which no request can be made.
func (s setter) isUnset(alt Alt) bool {
	isRequired := s.part == "Kind" || s.part == "Resource"
	return alt.isZero && len(s.alts) > 1 && isRequired
}

// namesOfStruct starts from the whole names that a struct is given, and puts the parts that are set in place of theirs.
func (t *Tracer) namesOfStruct(o *link.Object) []Name {
	var set []Name
	var setters []setter
	var changed cond.Cond
	add := func(part string, alts []Alt) {
		if i := slices.IndexFunc(setters, func(s setter) bool { return s.part == part }); i >= 0 {
			setters[i].alts = union(setters[i].alts, alts, nil)
		} else {
			setters = append(setters, setter{part, slices.Clone(alts)})
		}
	}
	for _, use := range o.Uses {
		isChained := use.Step() != api.Names && (use.Name() == "WithKind" || use.Name() == "WithAPIVersion")
		switch {
		case use.Position != 0 || use.Step() != api.Renames && !isChained:
		case strings.HasSuffix(use.Name(), "APIVersion"):
			add("APIVersion", t.Values(use.Frame, use.Arg(1)))
			changed = changed.Or(t.guard(use.Frame, use.Guard))
		case use.Name() == "SetKind", use.Name() == "WithKind":
			add("Kind", t.Values(use.Frame, use.Arg(1)))
			changed = changed.Or(t.guard(use.Frame, use.Guard))
		case len(use.Argument(1)) == 0:
			set = joinNames(set, nameless, cond.Always)
		default:
			set = joinNames(set, t.NamesAt(use.Frame, use.Arg(1)), cond.Always)
		}
	}
	for _, part := range []string{"Group", "Version", "APIVersion", "Kind", "Resource"} {
		cell := o.Own(part)
		if cell == nil {
			continue
		}
		if _, _, flags := writesTo(cell); flags != nil {
			add(part, t.Cell(cell))
		} else if slices.ContainsFunc(cell.Writers, func(w link.Site) bool { return w.Shape == graph.Scalar && !onlyAsksForList(w, cell) }) {
			add(part, t.assigned(cell))
			changed = changed.Or(t.whenChanged(cell))
		}
	}
	for key, part := range map[string]string{"[apiVersion]": "APIVersion", "[kind]": "Kind"} {
		if cell := o.Own(key); cell != nil {
			add(part, t.Boxed(t.Content(cell)))
		}
	}
	slices.SortFunc(setters, func(a, b setter) int { return cmp.Compare(a.part, b.part) })
	if set == nil {
		set = t.inherited(o, len(setters) > 0)
	}
	if setters != nil {
		set = t.spelled(set)
	}
	if isDecodedLater(o) {
		return joinNames(withParts(set, setters), nameless, cond.Always)
	} else if changed.IsNever() {
		return withParts(set, setters)
	}
	whole := slices.DeleteFunc(slices.Clone(set), func(name Name) bool { return !name.IsWhole() })
	return joinNames(withParts(set, setters), whole, changed.Not().Or(cond.On(cond.Doubt, overwritten)))
}

// onlyAsksForList reports whether a store turns a kind into that of its list, or back. Both have one resource.
func onlyAsksForList(store link.Site, kind *link.Object) bool {
	f, value := store.Frame, store.Frame.At(store.Arg(1))
	isOwn := func(reg graph.Reg) bool {
		return isLoadOf(f, reg, kind) || slices.ContainsFunc(kind.Bases, func(base *link.Object) bool { return isLoadOf(f, reg, base) })
	}
	isOther := func(reg graph.Reg) bool {
		isSuffix := f.At(reg).Op == graph.Const && cmp.Or(f.At(reg).Text, graph.ListSuffix) == graph.ListSuffix
		return !isSuffix && !isOwn(reg)
	}
	isEdit := value.Op == graph.Concat || value.Op == graph.Derived && value.Text == graph.ListSuffix
	return kind.Name == "Kind" && isEdit && slices.ContainsFunc(value.Args, isOwn) && !slices.ContainsFunc(value.Args, isOther)
}

// whenChanged returns the tests under which a field is set after its struct may have been used.
func (t *Tracer) whenChanged(cell *link.Object) (when cond.Cond) {
	for _, w := range cell.Writers {
		if w.Flags&graph.Initial == 0 {
			when = when.Or(t.guard(w.Frame, w.Guard))
		}
	}
	return when
}

// isDecodedLater reports whether text may be decoded into an object after it is given a kind, and so give it another.
func isDecodedLater(o *link.Object) bool {
	uses := o.Uses
	if content := o.Own("Object"); content != nil {
		uses = slices.Concat(uses, content.Uses)
	}
	return slices.ContainsFunc(uses, func(decoder link.Use) bool {
		isText := decoder.Step() == api.Decodes && (strings.Contains(decoder.Name(), "Unmarshal") || decoder.Name() == "Decode")
		return isText && slices.ContainsFunc(o.Uses, func(setter link.Use) bool {
			return setter.Step() == api.Renames && (setter.Frame != decoder.Frame || isBefore(setter.Pos, decoder.Pos))
		})
	})
}

// assigned leaves out the zero that a field has before it is set.
func (t *Tracer) assigned(cell *link.Object) (alts []Alt) {
	for _, w := range cell.Writers {
		alts = union(alts, t.Values(w.Frame, w.Arg(1)), nil)
	}
	return alts
}

// inherited returns the names that a struct has from where it comes from, or from a field that holds them.
func (t *Tracer) inherited(o *link.Object, hasParts bool) (names []Name) {
	for _, inner := range []*link.Object{o.Own("TypeMeta"), o.Own("TypeMetaApplyConfiguration")} {
		if inner != nil && isSet(inner) {
			names = joinNames(names, t.Names(inner), cond.Always)
		}
	}
	if content := o.Own("Object"); content != nil && len(content.Writers) > 0 {
		for _, w := range content.Writers {
			if len(w.Frame.Objects(w.Arg(1))) == 0 {
				names = joinNames(names, nameless, cond.Always)
			}
			names = joinNames(names, t.NamesAt(w.Frame, w.Arg(1)), cond.Always)
		}
	}
	if slices.ContainsFunc(names, Name.IsWhole) {
		return names
	}
	isTraced := false
	for _, base := range o.Bases {
		// What a request reads into an object is of the object's own kind, and the zero struct has none.
		isRefilled := base.Call != nil && base.IsDecoded() && base.Call.Callee.Op.Refills
		if isRefilled || isBlank(base) {
			continue
		}
		isTraced, names = true, joinNames(names, t.Names(base), cond.Always)
	}
	switch {
	case o.IsForeign:
		return joinNames(names, t.foreignNames(o), cond.Always)
	case isTraced || names != nil:
		return names
	case hasParts: // a literal that leaves out its group is of the core one
		return []Name{{Parts{HasGroup: o.Own("Version") != nil || strings.HasPrefix(o.Type.Name(), api.Schema)}, cond.Always}}
	case o.Parent != nil && (o.Name == "TypeMeta" || o.Name == "Object"):
		return t.Names(o.Parent)
	}
	return nameless
}

func isSet(o *link.Object) bool {
	hasKind := o.Own("Kind") != nil && len(o.Own("Kind").Writers) > 0
	return len(o.Writers) > 0 || hasKind || slices.ContainsFunc(o.Uses, func(use link.Use) bool { return use.Step() == api.Renames })
}

func isBlank(o *link.Object) bool {
	return o.Class == link.Variable && o.Pos.Line == 0 && len(o.Bases) == 0 && o.IsUnused()
}

// IsWhole reports whether a name is enough to tell a resource.
func (n Name) IsWhole() bool {
	isSpelledOut := n.HasGroup && (n.Kind != "" || n.Resource != "")
	return n.GoType != "" || isSpelledOut
}

func withParts(names []Name, setters []setter) (all []Name) {
	var choose func(name Name, chosen []Alt)
	choose = func(name Name, chosen []Alt) {
		if len(chosen) == len(setters) {
			all = joinNames(all, []Name{name}, cond.Always)
			return
		}
		s := setters[len(chosen)]
		for _, alt := range s.alts {
			fits := len(all) <= maxNames && !s.isUnset(alt)
			for i, other := range chosen {
				fits = fits && GoTogether(alt, other, s.alts, setters[i].alts)
			}
			if fits {
				choose(Name{name.With(s.part, alt), name.When.And(alt.When)}, append(slices.Clip(chosen), alt))
			}
		}
	}
	for _, name := range names {
		choose(name, nil)
	}
	return all
}

// With sets one part. A string that is made of a whole kind is taken for its group and version.
func (p Parts) With(part string, alt Alt) Parts {
	text := ""
	if p.GoType = ""; alt.IsConstant() {
		text = alt.Name
	}
	switch part {
	case "Group":
		p.Group, p.HasGroup = text, alt.IsConstant()
	case "Version":
		p.Version = text
	case "APIVersion", api.WholeKind:
		group, version, hasSlash := strings.Cut(alt.Text(), "/")
		if p.HasGroup = alt.Text() != "" && !strings.Contains(group, Hole); !hasSlash {
			group, version = "", group
		}
		p.Group, p.Version = strings.ReplaceAll(group, Hole, ""), strings.ReplaceAll(version, Hole, "")
	case "Kind":
		p.Kind, p.Resource = text, ""
	case "Resource":
		p.Resource, p.Kind = text, ""
	case "GroupResource":
		p.Resource, p.Group, _ = strings.Cut(text, ".")
		p.HasGroup = text != ""
	case "GroupKind":
		p.Kind, p.Group, _ = strings.Cut(text, ".")
		p.HasGroup = text != ""
	}
	return p
}

// Only leaves out the other parts of a name.
func (p Parts) Only(part string) Parts {
	switch part {
	case "Group":
		return Parts{Group: p.Group, HasGroup: p.HasGroup}
	case "Version":
		return Parts{Version: p.Version}
	case "Kind":
		return Parts{Kind: p.Kind}
	}
	return p
}

// partParams has the part of a name that a library's parameter gives.
var partParams = [][2]string{
	{"group", "Group"}, {"version", "Version"}, {"apiVersion", "APIVersion"}, {"gv", "APIVersion"}, {"kind", "Kind"}, {"resource", "Resource"},
	{"gr", "GroupResource"}, {"gk", "GroupKind"},
}

func (t *Tracer) foreignNames(o *link.Object) []Name {
	c := o.Call
	switch {
	case o.Parent != nil: // as the Items of a list, or the Resource of a mapping
		return t.Names(o.Parent)
	case o.Class == link.Global:
		return t.groupOf(o.Name)
	case c == nil || c.Callee == nil:
		if c != nil && o.IsPassed() && c.Cause().Step() == api.Names {
			return t.namesGiven(c.Cause())
		}
	case c.Step() == api.Names, c.Step() == api.SetsOwners:
		return t.namesGiven(c)
	case c.Callee.Op.Class == api.Sends:
		return t.Targets(c)
	case o.IsDecoded() && c.Step() == api.Decodes && strings.Contains(c.Name(), "Co"): // Convert and DeepCopyInto, from the first object to the second
		for position := range c.Args {
			if given := t.NamesAt(c.Frame, c.Arg(position)); slices.ContainsFunc(given, Name.IsWhole) {
				return given
			}
		}
	}
	return nameless
}

func (t *Tracer) groupOf(variable string) []Name {
	kind := kinds.GroupVersionIn(variable, t.Kinds.KindsOf)
	return []Name{{Parts{Group: kind.Group, HasGroup: kind.HasGroup, Version: kind.Version}, cond.Always}}
}

// namesGiven returns the name that a call makes of its receiver or its object, and of its strings.
func (t *Tracer) namesGiven(c *link.Call) (names []Name) {
	var setters []setter
	for _, param := range partParams {
		if reg := c.Named(param[0]); reg != 0 && c.Frame.ShapeOf(c.Frame.At(reg).Instr) == graph.Scalar {
			setters = append(setters, setter{param[1], t.Values(c.Frame, reg)})
		}
	}
	position := c.Callee.Op.Object
	if c.Step() == api.SetsOwners {
		position = len(c.Args) - 1
	} else if position == 0 && len(c.Args) == 2 && setters == nil { // it takes any value, as ToUnstructured does
		position = 1
	}
	switch {
	case position > 0 && len(c.Argument(position)) > 0:
		names = t.NamesAt(c.Frame, c.Arg(position))
	case position == 0 && len(c.Argument(0)) > 0:
		names = t.namesOfAll(c.Argument(0))
	case c.Arg(0) == 0 && c.Callee.Package != api.Schema:
		names = t.groupOf(c.Callee.Package + ".SchemeGroupVersion")
	default:
		names = nameless
	}
	if setters != nil {
		names = t.spelled(names)
	}
	return withParts(names, setters)
}

// spelled gives typed objects the parts of their kinds.
func (t *Tracer) spelled(names []Name) []Name {
	names = slices.Clone(names)
	for i, name := range names {
		if kind, known := t.KindOf(name.GoType); known {
			names[i].Parts = Parts{Group: kind.Group, HasGroup: kind.HasGroup, Version: kind.Version, Kind: kind.Name}
		}
	}
	return names
}

func partsOfNames(names []Name, part string) (alts []Alt) {
	for _, name := range names {
		text := map[string]string{
			"Group": name.Group, "Version": name.Version, "Kind": name.Kind, "Resource": name.Resource,
			"APIVersion": strings.TrimPrefix(name.Group+"/"+cmp.Or(name.Version, "v"), "/"),
		}[part]
		alt := Alt{Value: cond.Text(text), When: name.When, from: name.Parts}
		isUntold := text == ""
		if part == "Group" || part == "APIVersion" {
			isUntold = !name.HasGroup
		}
		if isUntold {
			alt.Value = Unknown[0].Value
		}
		alts = union(alts, []Alt{alt}, nil)
	}
	return orUnknown(alts)
}

// textOfName returns a string that a library makes of a name.
func (t *Tracer) textOfName(c *link.Call, index int) []Alt {
	part := ""
	switch name := c.Callee.Name; {
	case c.Name() == "GetKind", c.Name() == "ToAPIVersionAndKind" && index == 1:
		part = "Kind"
	case c.Name() == "GetAPIVersion", c.Name() == "ToAPIVersionAndKind", strings.HasPrefix(name, api.Schema+".GroupVersion.") && c.Name() != "Empty":
		part = "APIVersion"
	default:
		return Unknown
	}
	return partsOfNames(t.spelled(t.namesOfAll(c.Argument(0))), part)
}

// Targets returns what a request is for. Its signature, its object or its client may tell.
func (t *Tracer) Targets(c *link.Call) (names []Name) {
	op := c.Callee.Op
	if op.Kind != "" {
		return []Name{{Parts{GoType: op.Kind}, cond.Always}}
	}
	if op.Via == api.ViaClientset && op.Subresource != "scale" || op.Object == 0 {
		for _, client := range t.ClientsOf(c) {
			names = joinNames(names, client.Names, client.When)
		}
	}
	if names == nil && op.Object > 0 {
		names = t.NamesAt(c.Frame, c.Arg(op.Object))
	}
	if names == nil && (len(c.Argument(op.Object)) == 0 || op.Object == 0) {
		return nameless
	}
	return names
}
