package api

import (
	"go/types"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

// A Row gives functions, methods or function variables their meaning. They are named as in model.Callee.
type Row struct {
	Names []string
	Op    Op
}

func row(op Op, names ...[]string) Row { return Row{slices.Concat(names...), op} }

// Rows returns all that are matched by name.
func Rows() []Row {
	return slices.Concat(clientGoRows, runtimeRows, lassoRows, kindRows, settingRows, standardRows)
}

var byName = sync.OnceValue(func() map[string]Op {
	ops := map[string]Op{}
	for _, row := range Rows() {
		for _, name := range row.Names {
			ops[name] = row.Op
		}
	}
	return ops
})

// A Callee is a function, a method, or a package variable that holds a function.
type Callee struct {
	// Name is as in model.Callee.
	Name, Package string
	// Receiver is the type through which a method is called, and else nil.
	Receiver  types.Type
	Signature *types.Signature
}

// CalleeOf describes a function or a method.
func CalleeOf(fn *types.Func) Callee {
	callee := Callee{Name: model.FuncName(fn), Package: model.PackagePath(fn), Signature: fn.Signature()}
	if receiver := fn.Signature().Recv(); receiver != nil {
		callee.Receiver = receiver.Type()
	}
	return callee
}

func (c Callee) bareName() string { return model.BareName(c.Name) }

// Classify returns what a call means, where the code of the callee is not read.
func (t *Table) Classify(callee Callee) Op {
	op, found := byName()[callee.Name]
	if request, ok := MethodOp(callee.bareName(), callee.Signature); ok && !found && callee.Receiver != nil {
		request.Kind = t.KindServedBy(callee.Receiver)
		return request
	}
	for _, shape := range shapes {
		if !found {
			op, found = shape(t, callee)
		}
	}
	if op.Object == 0 {
		op.Object = position(callee.Signature, func(param *types.Var) bool { return t.Category(param.Type()).TellsKind() })
	}
	if op.Namespace == 0 {
		op.Namespace = named(callee.Signature, "namespace", "ns")
	}
	if op.Name == 0 {
		op.Name = named(callee.Signature, "name")
	}
	return op
}

// shapes match what generators write, and what a project's own interfaces repeat. The first that matches holds.
var shapes = []func(*Table, Callee) (Op, bool){
	(*Table).fake, (*Table).discovery, (*Table).informer, (*Table).managerMethod, (*Table).restRequest, (*Table).derivation,
	(*Table).kindMethod, (*Table).flagCall, (*Table).plumbing,
}

var fakePackages = []string{kube.ClientGo + "testing", kube.ToolsCache + "/testing", runtimeCache + "/informertest"}

func (*Table) fake(c Callee) (Op, bool) {
	return inert(Fakes), strings.HasSuffix(c.Package, "/fake") || slices.Contains(fakePackages, c.Package)
}

// discovery matches the calls that only ask what the server serves, which every account may.
func (t *Table) discovery(c Callee) (Op, bool) {
	isDiscovery := kube.Within(c.Package, []string{kube.ClientGo + "discovery", kube.ClientGo + "restmapper", kube.ClientGo + "openapi"})
	isOwnInterface := c.Receiver != nil && strings.HasPrefix(c.bareName(), "Server") && strings.Contains(c.Signature.Results().String(), "k8s.io/apimachinery/")
	return inert(Discovers), (isDiscovery || isOwnInterface) && !t.returnsClient(c.Signature)
}

var informerConstructor = regexp.MustCompile(`^New(?:Typed)?(?:Filtered)?(\w+)Informer(?:WithOptions)?$`)

// informer matches the calls that make a generated informer, or ask a factory for one.
func (t *Table) informer(c Callee) (Op, bool) {
	op, name := sends(ViaClientset, listAndWatch...), c.bareName()
	if c.Receiver == nil {
		match := informerConstructor.FindStringSubmatch(name)
		if match == nil || position(c.Signature, func(param *types.Var) bool { return t.IsClient(param.Type()) }) != 1 {
			return Op{}, false
		}
		if match[1] != "Dynamic" && match[1] != "Metadata" { // those are told their resource
			op.Kind = c.Package + "." + match[1] + "Informer"
		}
		return op, true
	}
	isFactory := HasMethod(c.Receiver, "WaitForCacheSync") && t.IsClient(c.Receiver)
	isAccessor := name == "Informer" || name == "TypedInformer" || name == "Lister"
	switch {
	case strings.HasSuffix(model.TypeName(c.Receiver), ".GenericInformer"):
		return inert(""), true // ForResource has made the request
	case isAccessor && c.Signature.Params().Len() == 0 && types.IsInterface(c.Receiver):
		op.Kind = t.KindServedBy(c.Receiver)
		return op, op.Kind != "" || name != "Lister" && returns(c.Signature, kube.ToolsCache)
	case name == "ForResource" && isFactory, name == "InformerFor":
		return op, true
	}
	isUpkeep := slices.Contains([]string{"Start", "WaitForCacheSync", "Shutdown", "InformerName"}, strings.TrimSuffix(name, "WithContext"))
	return inert(""), isUpkeep && (isFactory || HasMethod(c.Receiver, "InformerFor"))
}

func returns(signature *types.Signature, pkg string) bool {
	return signature.Results().Len() > 0 && model.Qualifier(model.TypeName(signature.Results().At(0).Type())) == pkg
}

// managerSteps has the methods of a manager, a cluster or a client that a project's own interface may repeat.
var managerSteps = map[string]Step{"GetClient": GetsClient, "GetAPIReader": GetsReader, "GetCache": GetsCache, "Status": SelectsStatus}

func (t *Table) managerMethod(c Callee) (Op, bool) {
	name := c.bareName()
	switch {
	case c.Receiver == nil:
		return Op{}, false
	case (name == "GetScheme" || name == "Scheme") && returns(c.Signature, model.Qualifier(Scheme)):
		return inert(GetsScheme), true
	case name == "IndexField" || name == "GetInformer" || name == "GetInformerForKind":
		return sends(ViaWatch, listAndWatch...), c.Signature.Params().Len() >= 2 && t.Category(c.Signature.Params().At(1).Type()).TellsKind()
	case name == "SubResource" && returns(c.Signature, Client):
		return Op{Class: Inert, Step: Derives, Positions: Positions{Parts: 1}}, true
	}
	givesCache := name == "GetCache" && t.returnsClient(c.Signature)
	return inert(managerSteps[name]), managerSteps[name] != "" && returns(c.Signature, Client) || givesCache
}

// restRequest matches the methods that fill in a request, and those that send it.
func (t *Table) restRequest(c Callee) (Op, bool) {
	if model.Qualifier(c.Name) != REST+".Request" {
		return Op{}, false
	}
	return inert(Chains), t.returnsClient(c.Signature)
}

// derivation matches a call that gives a client for a client. With no context it cannot be a request.
func (t *Table) derivation(c Callee) (Op, bool) {
	takesContext := position(c.Signature, func(param *types.Var) bool { return model.TypeName(param.Type()) == "context.Context" }) > 0
	if takesContext || !t.returnsClient(c.Signature) {
		return Op{}, false
	}
	op := inert(Derives)
	if c.Receiver != nil && c.Signature.Params().Len() == 1 && code.IsBasic(c.Signature.Params().At(0).Type(), types.IsString) {
		result := c.Signature.Results().At(0).Type()
		if t.KindServedBy(result) != "" || c.bareName() == "Namespace" || c.bareName() == "Scales" {
			op.Namespace = 1
		}
	}
	return op, true
}

// TakesClient reports whether a callee belongs to a client, or is given one.
func (t *Table) TakesClient(c Callee) bool {
	return c.Receiver != nil && t.IsClient(c.Receiver) || position(c.Signature, func(param *types.Var) bool { return t.IsClient(param.Type()) }) > 0
}
