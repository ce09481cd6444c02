package trace

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// An Alt is one thing that a scalar may be.
type Alt struct {
	cond.Value
	When cond.Cond
	// Pattern is the text of a string that is known in part, with a Hole for each other part.
	Pattern string
	// isPart says that it is one of the parts between the commas of a setting, and isZero that nothing has been assigned.
	isPart, isZero bool
	// isOfFailure says that it is the zero that a function returns beside an error.
	isOfFailure bool
	// from is the row of a table, the call or the branch that picks it among others. Values from two of those do not go together.
	from any
	// mayBeZero says that a zero may come in its place, and isOpen that anything may. Those count only for a test that nothing else passes.
	mayBeZero, isOpen bool
}

// Hole stands in a Pattern for what is not known.
const Hole = "\x00"

// IsConstant reports whether the text is known. It is then in Name.
func (a Alt) IsConstant() bool { return a.Source == cond.Constant }

// Text returns the text, with holes.
func (a Alt) Text() string {
	switch {
	case a.IsConstant():
		return a.Name
	case a.Pattern != "":
		return a.Pattern
	}
	return Hole
}

// Only returns the alternatives of a value that has just one.
func Only(v cond.Value) []Alt { return []Alt{{Value: v, When: cond.Always}} }

var (
	// Unknown is a value that is not followed.
	Unknown = Only(cond.Value{Source: cond.Data})
	zero    = []Alt{{Value: cond.Text(""), When: cond.Always, isZero: true}}
)

// The bounds on the alternatives of one value, and on the places that are searched for them.
const (
	maxAlts    = 48
	maxSources = 64
)

// Under narrows alternatives to a condition.
func Under(alts []Alt, when cond.Cond) []Alt {
	if when.IsAlways() {
		return alts
	}
	var narrowed []Alt
	for _, alt := range alts {
		if alt.When = alt.When.And(when); !alt.When.IsNever() {
			narrowed = append(narrowed, alt)
		}
	}
	return narrowed
}

// union adds alternatives to a list that is the caller's own.
func union(all, more []Alt, from any) []Alt {
	for _, alt := range more {
		if alt.from == nil && alt.IsConstant() && !slices.Contains([]string{"", "true", "false"}, alt.Name) {
			alt.from = from
		}
		if len(all) >= maxAlts {
			alt = Unknown[0]
		}
		i := slices.IndexFunc(all, func(a Alt) bool {
			isSameText := a.Value == alt.Value && a.Pattern == alt.Pattern && a.isPart == alt.isPart
			return isSameText && a.from == alt.from && a.isOfFailure == alt.isOfFailure
		})
		if i < 0 {
			all = append(all, alt)
		} else {
			all[i].When = all[i].When.Or(alt.When)
			all[i].mayBeZero, all[i].isOpen = all[i].mayBeZero || alt.mayBeZero, all[i].isOpen || alt.isOpen
		}
	}
	return all
}

// Union adds alternatives to a list that is the caller's own, each once.
func Union(all, more []Alt) []Alt { return union(all, more, nil) }

// GoTogether reports whether one alternative of each of two values can be met at once, as far as their origins tell.
func GoTogether(a, b Alt, as, bs []Alt) bool {
	shares := func(alts []Alt, from any) bool {
		return from != nil && slices.ContainsFunc(alts, func(alt Alt) bool { return alt.from == from })
	}
	return a.from == b.from || !shares(bs, a.from) && !shares(as, b.from)
}

// Values returns what a scalar may be.
func (t *Tracer) Values(frame *link.Frame, reg graph.Reg) []Alt {
	if reg == 0 {
		return Unknown
	}
	site := frame.Owner(reg).At(reg)
	switch site.Op {
	case graph.Const:
		if site.Flags&graph.Failing != 0 {
			return zeroOfFailure
		}
		return Only(cond.Text(site.Text))
	case graph.Outside:
		return outside(site.Instr)
	}
	return remember(t, t.values, register{site.Frame, reg}, Unknown, func() []Alt {
		if site.Flags&graph.MayFail != 0 {
			return orZero(t.findValues(site, reg))
		}
		return t.findValues(site, reg)
	})
}

func outside(in *graph.Instr) []Alt {
	if in.Type == "" {
		return Unknown
	}
	return Only(cond.Value{Source: cond.Source(in.Type), Name: in.Text})
}

func (t *Tracer) findValues(site link.Site, reg graph.Reg) (alts []Alt) {
	f := site.Frame
	switch site.Op {
	case graph.Param:
		return t.argument(f, int(site.Index))
	case graph.Free:
		for _, closure := range f.Closures {
			alts = union(alts, t.Values(closure.Frame, closure.Arg(int(site.Index))), nil)
		}
		return alts
	case graph.Merge:
		for i := 0; i < len(site.Args); i += 2 {
			alts = union(alts, t.valuesUnder(f, site.Args[i], site.Args[i+1]), register{f, site.Args[i+1]})
		}
		return alts
	case graph.Load:
		return t.loaded(f, site.Arg(0))
	case graph.Unbox:
		return t.Boxed(f.Objects(site.Arg(0)))
	case graph.Result:
		alts = t.returned(f.CallAt(site.Arg(0)), int(site.Index), site.Text == "error")
		if site.Flags&graph.Failing != 0 {
			alts = union(slices.Clone(alts), t.zerosOf(site), nil)
		}
		return alts
	case graph.Concat:
		return t.concat(site)
	case graph.Lower, graph.Trim, graph.Part, graph.Clamp, graph.Parsed:
		return t.transformed(site)
	case graph.Joined:
		return t.joined(site)
	case graph.Derived:
		return t.derived(site)
	case graph.MayChangeStatus:
		return mayChangeStatus(f.Objects(site.Arg(0)), f.Objects(site.Arg(1)))
	case graph.Not, graph.Equal, graph.IsNil, graph.IsEmpty, graph.IsType, graph.Contains, graph.HasText:
		return append(Under(Only(cond.Text("true")), t.Truth(f, reg, true)), Under(Only(cond.Text("false")), t.Truth(f, reg, false))...)
	}
	return Unknown
}

// Boxed returns the scalars in some interfaces.
func (t *Tracer) Boxed(boxes []*link.Object) (alts []Alt) {
	if len(boxes) == 0 || len(boxes) > maxSources {
		return Unknown
	}
	for _, box := range boxes {
		if box.Class != link.Box {
			alts = union(alts, t.Cell(box), nil)
		} else if box.Type.Shape() == graph.Scalar {
			alts = union(alts, t.Values(box.Frame, box.Arg(0)), nil)
		}
	}
	return orUnknown(alts)
}

func orUnknown(alts []Alt) []Alt {
	if alts == nil {
		return Unknown
	}
	return alts
}

func (t *Tracer) argument(frame *link.Frame, position int) (alts []Alt) {
	if len(frame.Callers) == 0 || len(frame.Callers) > maxSources {
		return Unknown
	}
	for _, edge := range frame.Callers {
		given := Unknown
		switch {
		case edge.Op == graph.Escape && edge.Cause().Step() == api.DefinesFlag && position > 0:
			given = t.flagValue(edge.Cause())
		case position == 0 && edge.Via != nil:
			given = t.Boxed([]*link.Object{edge.Via})
		case edge.Op != graph.Escape:
			given = t.ValuesAt(edge.Site, edge.Arg(position))
		}
		if len(frame.Callers) == 1 {
			return given
		}
		alts = union(alts, Under(given, t.earlier(edge.Site)), edge.Call)
	}
	return alts
}

func (t *Tracer) returned(call *link.Call, index int, isError bool) (alts []Alt) {
	switch {
	case isError && onlyDoes(call, t.asksDiscovery, 0):
		return Only(cond.Value{Source: cond.CRD})
	case isError && onlyDoes(call, t.readsPod, 0):
		return t.errorInPod(call)
	case isError:
		return Unknown
	}
	for _, c := range append(slices.Clip(call.Rows), call) {
		if len(c.Targets) > maxSources {
			return Unknown
		}
		for _, target := range c.Targets {
			for _, reg := range target.Returns() {
				if exit := target.At(reg); exit.Flags&graph.Failing == 0 || exit.Arg(index) != 0 {
					alts = union(alts, t.valuesUnder(target, exit.Arg(index), exit.Guard), nil)
				}
			}
		}
		if c.IsUnread {
			alts = union(alts, t.libraryResult(c, index), nil)
		}
	}
	return orUnknown(alts)
}

var groupPath = regexp.MustCompile(`^/?apis(/[^/]+){0,2}/?$`)

func (t *Tracer) asksDiscovery(c *link.Call) bool {
	if strings.HasPrefix(c.Callee.Name, api.REST+".Result.") { // of a request for the path of a group
		return slices.ContainsFunc(c.Argument(0), func(result *link.Object) bool {
			return result.Call != nil && slices.ContainsFunc(result.Call.Argument(0), t.isForGroup)
		})
	}
	return c.Step() == api.Discovers && !strings.HasPrefix(c.Name(), "New") || strings.Contains(c.Callee.Name, "RESTMapper.")
}

func (t *Tracer) isForGroup(request *link.Object) bool {
	return slices.ContainsFunc(request.Uses, func(use link.Use) bool {
		paths := t.Members(use.Argument(1))
		return use.Name() == "AbsPath" && len(paths) == 1 && groupPath.MatchString(paths[0].Name)
	})
}

// readsPod reports whether a call reads what the kubelet gives each pod.
func (t *Tracer) readsPod(c *link.Call) bool {
	loadsInCluster := c.Step() == api.LoadsOwn && c.Name() == "InClusterConfig"
	return loadsInCluster || c.Step() == api.ReadsFile && isNamespaceFile(t.Values(c.Frame, c.Arg(1)))
}

// The bounds on a function that is taken to do only one thing.
const (
	maxCallDepth = 3
	maxCalls     = 12
)

// onlyDoes reports whether a call is one of a sort, or of a short function that makes one and sends no request.
func onlyDoes(c *link.Call, isOfSort func(*link.Call) bool, depth int) (does bool) {
	if c.IsUnread && c.Callee != nil {
		return isOfSort(c)
	}
	if len(c.Targets) != 1 || depth >= maxCallDepth || len(c.Targets[0].Calls) > maxCalls {
		return false
	}
	for _, below := range c.Targets[0].Calls {
		if below.Callee != nil && below.Callee.Op.Class == api.Sends {
			return false
		}
		does = does || onlyDoes(below, isOfSort, depth+1)
	}
	return does
}

func (t *Tracer) concat(site link.Site) []Alt {
	var parts [][]Alt
	for _, arg := range site.Args {
		parts = append(parts, t.Values(site.Frame, arg))
	}
	return Concat(parts...)
}

// Concat returns what some strings make, one after another.
func Concat(parts ...[]Alt) []Alt {
	joined := Only(cond.Text(""))
	for _, tails := range parts {
		var next []Alt
		for _, head := range joined {
			for _, tail := range tails {
				if GoTogether(head, tail, joined, tails) {
					next = union(next, Under([]Alt{follow(head, tail)}, tail.When), nil)
				}
			}
		}
		joined = next
	}
	return joined
}

func follow(head, tail Alt) Alt {
	joined := Alt{When: head.When, from: head.from}
	if joined.from == nil {
		joined.from = tail.from
	}
	switch {
	case head.Text() == "":
		joined.isOfFailure = tail.Text() == "" && (head.isOfFailure || tail.isOfFailure)
		joined.Value, joined.Pattern = tail.Value, tail.Pattern
	case tail.Text() == "":
		joined.Value, joined.Pattern = head.Value, head.Pattern
	case len(head.Text()) > 1000:
		joined.Value = Unknown[0].Value
	case head.IsConstant() && tail.IsConstant():
		joined.Value = cond.Text(head.Name + tail.Name)
	default:
		joined.Value, joined.Pattern = Unknown[0].Value, head.Text()+tail.Text()
	}
	return joined
}

func (t *Tracer) transformed(site link.Site) (alts []Alt) {
	for _, alt := range t.Values(site.Frame, site.Arg(0)) {
		switch {
		case site.Op == graph.Parsed:
			alt.Value = parsed(alt.Value, site.Text)
		case site.Op == graph.Clamp && alt.IsConstant() && strings.HasPrefix(alt.Name, "-"):
			alt.Name = "0"
		case site.Op == graph.Clamp && strings.HasPrefix(alt.Default, "-"):
			alt.Default = "0"
		case site.Op == graph.Clamp:
		case site.Op == graph.Lower && alt.IsConstant():
			alt.Name = strings.ToLower(alt.Name)
		case site.Op == graph.Trim && alt.IsConstant():
			alt.Name = strings.TrimSpace(alt.Name)
		case site.Op == graph.Lower, site.Op == graph.Trim:
		case alt.IsConstant() && strings.ContainsAny(alt.Name, "/.,:; |=\n\t"): // the separator is not known
			alt.Value = Unknown[0].Value
		default:
			alt.isPart, alt.Pattern = alt.Source.IsSetting(), ""
		}
		alts = union(alts, []Alt{alt}, nil)
	}
	return alts
}

// parsed returns a string as a boolean or a number, whose zero it gives if it is empty.
func parsed(v cond.Value, zero string) cond.Value {
	switch isConstant := v.Source == cond.Constant; {
	case isConstant && zero == "false":
		isOn, _ := strconv.ParseBool(v.Name)
		v.Name = strconv.FormatBool(isOn)
	case isConstant:
		v.Name = cmp.Or(v.Name, zero)
	case v.Source.IsSetting() && zero == "0":
		v.Default = cmp.Or(v.Default, zero)
	}
	return v
}

// derived tells only what a value depends on. One that is computed from data is data, whatever else goes into it.
func (t *Tracer) derived(site link.Site) (alts []Alt) {
	for _, arg := range site.Args {
		for _, alt := range t.Values(site.Frame, arg) {
			if alt.Source == cond.Data {
				return Unknown
			} else if !alt.IsConstant() {
				alts = union(alts, Only(alt.Obscured()), nil)
			}
		}
	}
	return orUnknown(alts)
}
