package api

import (
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

// This file says what becomes of the values that a program hands to code which is not read.

const sets = kube.APIMachinery + "util/sets"

var standardRows = []Row{
	row(inert(Converts), in("strings", "TrimSpace", "Clone"), in("bytes", "TrimSpace"), in("strconv", "ParseBool", "Atoi", "Itoa", "FormatBool")),
	row(inert(Lowers), in("strings", "ToLower")),
	row(inert(Formats), in("fmt", "Sprintf")),
	row(inert(Joins), in("strings", "Join")),
	row(inert(JoinsPath), in("path", "Join"), in("path/filepath", "Join")),
	row(inert(Splits), in("strings", "Split", "Fields", "SplitSeq", "FieldsSeq")),
	row(inert(Scans), in("strings", "Contains")),
	row(inert(Compares), in("strings", "EqualFold")),
	row(inert(Searches), in("slices", "Contains"), in("k8s.io/utils/strings/slices", "Contains"), in(sets+".Set", "Has")),
	row(inert(PointsTo), in("k8s.io/utils/ptr", "To"), in("k8s.io/utils/pointer", "Bool", "BoolPtr", "String", "StringPtr")),
	row(inert(ReadsFile), in("os", "ReadFile", "Stat"), in("io/ioutil", "ReadFile")),
	row(inert(OpensFile), in("os", "Open", "OpenFile")),
	row(inert(StartsProgram), in("os/exec", "Command", "CommandContext"), in("os", "StartProcess"), in("syscall", "Exec", "ForkExec"),
		in("k8s.io/utils/exec.Interface", "Command", "CommandContext")),
	row(inert(SetsHeader), in("net/http.Header", "Set", "Add")),
	row(inert(Overwrites), in("errors", "As"), in("github.com/pkg/errors", "As"), in("encoding/binary", "Read"),
		in("fmt", "Sscan", "Sscanf", "Sscanln", "Fscan", "Fscanf", "Fscanln", "Scan", "Scanf", "Scanln"), in("database/sql.Row", "Scan"), in("database/sql.Rows", "Scan")),
	row(inert(""), in("runtime", "SetFinalizer")),
	row(inert(PutsInContext), in("context", "WithValue")),
	row(inert(TakesFromContext), in("context.Context", "Value")),
	// A reflect.Type or reflect.Value stands for the value that it is of.
	row(inert(Passes), in("reflect", "TypeOf", "ValueOf", "New", "Indirect", "Zero", "PointerTo", "PtrTo")),
	row(inert(Chains), in("reflect.Type", "Elem"), in("reflect.Value", "Elem", "Interface", "Type", "Addr")),
	row(inert(Reflects), in("reflect.Value", "Call", "CallSlice", "Method", "MethodByName"), in("net/rpc", "Register", "RegisterName"),
		in("net/rpc.Server", "Register", "RegisterName"), in("text/template.Template", "Execute", "ExecuteTemplate"),
		in("html/template.Template", "Execute", "ExecuteTemplate")),
	row(inert(Decodes), in("reflect.Value", "Field", "FieldByName", "FieldByIndex", "Set")),
}

// libraries are never read: their rows stand for them. A name stands for that package and all below it.
var libraries = []string{
	"k8s.io/api", "k8s.io/apimachinery", "k8s.io/client-go", "k8s.io/component-base", "k8s.io/kube-openapi", "k8s.io/klog", "k8s.io/utils",
	Runtime, "github.com/rancher/lasso",
}

// IsLibrary reports whether a package is known by its rows alone.
func IsLibrary(path string) bool { return kube.Within(path, libraries) || kube.IsStandard(path) }

// plainPackages, like the libraries, call only the methods of the interfaces that they ask for.
var plainPackages = []string{"github.com/spf13", "golang.org/x", "sigs.k8s.io/yaml", "github.com/prometheus", "go.opentelemetry.io"}

// purePackages keep nothing that could make a request. Their types are not followed.
var purePackages = []string{
	"fmt", "errors", "strings", "strconv", "bytes", "bufio", "path", "time", "math", "unicode", "regexp", "log", "os", "io", "sort", "hash", "crypto",
	"encoding/base64", "encoding/hex", "net/url", "net/netip", "reflect", "runtime", "testing",
	"k8s.io/klog", "github.com/go-logr", "github.com/sirupsen/logrus", "go.uber.org/zap", "github.com/rs/zerolog", "github.com/golang/glog",
	"github.com/go-kit/log", "github.com/pkg/errors", "github.com/google/go-cmp", kube.RuntimePkg + "log",
	kube.APIMachinery + "api/errors", kube.APIMachinery + "api/equality", kube.APIMachinery + "api/resource", kube.APIMachinery + "labels",
	kube.APIMachinery + "util/errors", kube.APIMachinery + "util/validation", kube.APIMachinery + "util/intstr",
}

var ignoredTypes = []string{"context.Context", "sync.Mutex", "sync.RWMutex", "sync.WaitGroup", "sync.Once", kube.RuntimePkg + "reconcile.Result"}

// IsIgnored reports whether a struct or an interface can hold nothing that bears on a request.
func IsIgnored(t types.Type) bool {
	name := model.TypeName(t)
	path := model.Qualifier(name)
	isPure := path != "reflect" && kube.Within(path, purePackages) && name != "sort.Interface"
	return code.IsError(t) || slices.Contains(ignoredTypes, name) || isPure
}

var decoder = regexp.MustCompile(`Unmarshal|Decode|Scan|Convert|FromUnstructured|Into$`)

// loader matches the names under which other libraries fill a struct of settings.
var loader = regexp.MustCompile(`^(Must)?(Process|Parse|Load|Read|Merge|Bind|Populate|Copy|Init)`)

func isAnything(param *types.Var) bool { return IsAny(param.Type()) }

// plumbing gives a call with no row the step that its package allows.
func (t *Table) plumbing(c Callee) (Op, bool) {
	takesCode := position(c.Signature, func(param *types.Var) bool {
		_, isFunc := param.Type().Underlying().(*types.Signature)
		methods, isInterface := param.Type().Underlying().(*types.Interface)
		hasMethods := isInterface && !methods.Empty() && !IsIgnored(param.Type())
		return isFunc || hasMethods || strings.HasSuffix(model.TypeName(param.Type()), "flag.FlagSet")
	}) > 0
	switch {
	case c.Package == "sync/atomic" && c.Receiver == nil && !strings.HasPrefix(c.bareName(), "Load"):
		return inert(Overwrites), true
	case decoder.MatchString(c.bareName()), !IsLibrary(c.Package) && loader.MatchString(c.bareName()) && position(c.Signature, isAnything) > 0:
		return Op{Step: Decodes}, true
	case kube.Within(c.Package, purePackages) && !takesCode, c.Package == "":
		return inert(Pure), true
	case IsLibrary(c.Package) || kube.Within(c.Package, plainPackages) || kube.Within(c.Package, purePackages):
		return Op{}, true
	}
	return Op{Step: Reflects}, true
}
