package maporder

import (
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/kube/models"
)

// This file says what a call does with an order.

var (
	// sorts matches the functions that order a list, or after which its order does not count.
	sorts    = regexp.MustCompile(`(?i)sort|/sets\.|ElementsMatch|BinarySearch`)
	compares = regexp.MustCompile(`Equal|^Deep(Derivative|Compare)|[dD]iff`)
	// renders matches those whose text or digest has the order of what they are given.
	renders = regexp.MustCompile(`^(strings\.(Join|Trim\w*|Builder\.String|Replace\w*)|bytes\.(Join|Replace\w*|Buffer\.(String|Bytes))|` +
		`fmt\.Sprint\w*|strconv\.Format\w+|hash\.\w+\.Sum\w*|` +
		`crypto/\w+\.Sum\w*|encoding/\w+\.(\w+\.)?EncodeToString|.*(json|yaml)\S*\.Marshal\w*)$`)
)

func (w *walk) call(t taint, call code.Call) {
	request, isRequest := api.RequestOf(call)
	target, field := api.ChangeOf(call)
	setsMetadata := target != nil && field != "" && call.Package == api.MetaV1
	callees, isKnown := calleesOf(w.summaries, call)
	index, value := slices.Index(call.Args, t.value), ssa.Value(nil)
	if call.Value() != nil {
		value = call.Value()
	}
	switch {
	case index < 0:
	case compares.MatchString(call.Method) && !sorts.MatchString(call.Name):
		// An option may tell the comparison to ignore the order.
		w.isCompared = w.isCompared || !call.Common().Signature().Variadic() || code.IsZero(call.Last())
	case isRequest:
		w.request(t, call, request)
	case call.Name == "append", call.Method == "DeepCopy", call.Is("slices", "Clone", "Compact"):
		w.add(t, value, t.out)
	case isSorted(t, call):
		w.end(t, transfer{To: sorted})
	case setsMetadata && target != t.value:
		w.store(t, code.PathOf(target).Root, "ObjectMeta."+field+"."+t.out)
	case writerOf(call) != nil && index > 0 && writerOf(call) != code.Resolve(t.value):
		t.isHash = t.isHash || isHash(writerOf(call))
		w.store(t, writerOf(call), "")
	case strings.Contains(call.Package, "/applyconfiguration") && strings.HasPrefix(call.Method, "With"):
		w.store(t, call.Arg(0), "With.")
		w.add(t, value, "With.")
	case !isKnown && renders.MatchString(call.Name):
		if t.isHash = t.isHash || strings.HasPrefix(call.Package, "crypto/"); call.Is("hash", "Sum") && !code.IsZero(call.Arg(1)) {
			w.store(t, call.Arg(1), "")
		}
		w.add(t, value, map[bool]string{true: "0."}[call.Common().Signature().Results().Len() > 1])
	case call.OnlyReports():
	case isOwnRecord(code.Resolve(t.value).Type()), !isKnown && maySort(t, call):
		w.loseSight(t)
	default:
		for _, callee := range callees {
			w.apply(t, call, callee.Params[index])
		}
	}
}

func isSorted(t taint, call code.Call) bool {
	isWholeList := t.out == "" || call.Package == "sort"
	return isWholeList && !strings.Contains(t.out, code.Element) && sorts.MatchString(call.Name)
}

// maySort reports whether a call of the program's own, whose callee is not known, can change the list that it is given.
func maySort(t taint, call code.Call) bool {
	isDynamic := call.Callee == nil && (call.Name == "" || strings.Contains(call.Name, "."))
	return isDynamic && !models.Load().IsModelled(call.Package) && code.IsReference(t.value.Type())
}

// loseSight is for an order that goes where no summary tells what is done with it.
func (w *walk) loseSight(t taint) {
	if t.isInObject {
		w.isHeld = true
	} else {
		w.end(t, transfer{To: sorted})
	}
}

func (w *walk) request(t taint, call code.Call, request api.Request) {
	part, ok := t, !strings.HasPrefix(t.in+t.out, "Status.")
	if request.OfStatus {
		part, ok = w.narrow(t, "Status.")
	}
	if patch, isCall := code.CallOf(code.Resolve(call.Arg(3))); isCall && patch.Method == "RawPatch" {
		return // the object only names the target
	}
	if ok && request.Object == t.value && !slices.Contains([]api.Verb{api.Get, api.List, api.Create}, request.Verb) {
		w.write(part, call, w.placeOf(call), request.Verb == api.CreateOrUpdate)
	}
}

// calleesOf returns the summaries of the functions that a call may run, and whether they are all. For an interface's
// method or a function value it asks the engine, or else takes the one type of the package that has the interface.
func calleesOf(all *summaries, call code.Call) (callees []summary, areAll bool) {
	if call.Callee != nil {
		callee, isKnown := all.Of(call.Callee)
		return []summary{callee}, isKnown
	}
	var names []string
	if body := all.Flow.Info(call.Parent()); body != nil {
		names, areAll = body.Callees(call.Common())
	}
	if !areAll && len(names) == 0 {
		names = onlyImplementation(all.Pkg, call.Common())
	}
	for _, name := range names {
		callee, isKnown := all.Named(strings.TrimSuffix(name, "$bound"))
		callees, areAll = append(callees, callee), areAll && isKnown
	}
	return callees, areAll
}

func onlyImplementation(pkg *types.Package, call *ssa.CallCommon) (names []string) {
	if !call.IsInvoke() || call.Method.Pkg() != pkg {
		return nil
	}
	wanted := call.Value.Type().Underlying().(*types.Interface)
	for _, name := range pkg.Scope().Names() {
		declared, isType := pkg.Scope().Lookup(name).(*types.TypeName)
		if isType && !declared.IsAlias() && types.Implements(types.NewPointer(declared.Type()), wanted) {
			names = append(names, pkg.Path()+"."+name+"."+call.Method.Name())
		}
	}
	if len(names) != 1 {
		return nil
	}
	return names
}

// isOwnRecord reports whether t points to a struct that is neither an API type nor the standard library's.
func isOwnRecord(t types.Type) bool {
	_, isRecord := code.Pointee(t).Underlying().(*types.Struct)
	host, _, _ := strings.Cut(model.TypeName(t), "/")
	isOwn := strings.Contains(host, ".") && host != model.TypeName(t) && host != "k8s.io"
	isOwnPointer := isOwn && isRecord && code.IsReference(t)
	return isOwnPointer && !mayHoldOrder(t)
}

func (w *walk) apply(t taint, call code.Call, transfers []transfer) {
	for _, moved := range transfers {
		inner, ok := w.narrow(t, moved.In)
		switch {
		case !ok, moved.To == sorted && inner.out != "":
		case moved.To == sorted:
			w.end(inner, transfer{To: sorted})
		case moved.To == written:
			w.write(inner, call, moved.At, moved.IsCompared)
		default:
			if next, ok := moved.at(call, moved.Out+inner.out); ok {
				inner.isHash = inner.isHash || next.isHash
				w.store(inner, next.value, next.out)
			}
		}
	}
}
