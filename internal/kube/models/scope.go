package models

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

// This file says what is not looked into. A name stands for that package and all below it.

// modelledPackages are known only by their models.
var modelledPackages = []string{
	"k8s.io/api", "k8s.io/apimachinery", "k8s.io/client-go", "k8s.io/apiserver", "k8s.io/apiextensions-apiserver",
	"k8s.io/component-base", "k8s.io/component-helpers", "k8s.io/cli-runtime", "k8s.io/kubectl", "k8s.io/kube-openapi",
	"k8s.io/kube-aggregator", "k8s.io/metrics", "k8s.io/klog", "k8s.io/utils", controllerRuntime,
}

// purePackages neither keep, change nor call what they are given, but for the functions in a table.
var purePackages = []string{
	"fmt", "errors", "strings", "strconv", "path", "time", "math", "unicode", "regexp", "log", "os", "context",
	"encoding/base64", "encoding/hex", "hash", "net/url",
	"k8s.io/klog", "github.com/go-logr/logr", "github.com/sirupsen/logrus", "go.uber.org/zap", "github.com/rs/zerolog",
	"github.com/pkg/errors", "github.com/google/go-cmp", runtimePkg + "log",
	apimachinery + "api/errors", apimachinery + "api/equality", apimachinery + "api/resource", apimachinery + "labels",
	apimachinery + "fields", apimachinery + "util/errors", apimachinery + "util/validation", apimachinery + "util/intstr",
}

// activeNames are the members of pure packages that are not.
var activeNames = []string{"Scan", "Sscan", "Fscan", "As", "AfterFunc", "Notify"}

// ignoredPackages declare only types that hold nothing of interest.
var ignoredPackages = []string{
	"bytes", "strings", "regexp", "log", "math", "testing",
	"k8s.io/klog", "github.com/go-logr/logr", "github.com/sirupsen/logrus", "go.uber.org/zap", "github.com/rs/zerolog",
	apimachinery + "api/resource", apimachinery + "util/validation", apimachinery + "util/intstr", apimachinery + "util/sets",
}

var ignoredTypes = []string{
	"time.Time", "sync.Mutex", "sync.RWMutex", apimachinery + "apis/meta/v1.Time", apimachinery + "apis/meta/v1.Condition",
	apimachinery + "apis/meta/v1.LabelSelector", runtimePkg + "reconcile.Result",
}

// skippedGenerators write code that is large, and either holds no wiring or is matched by shape.
var skippedGenerators = []string{
	"deepcopy-gen", "conversion-gen", "openapi-gen", "client-gen", "lister-gen", "informer-gen", "applyconfiguration-gen",
	"validation-gen", "controller-gen", "protoc-gen", "go-bindata", "MockGen", "counterfeiter", "mockery",
}

// IsModelled implements model.Library.
func (*Library) IsModelled(path string) bool {
	return kube.Within(path, modelledPackages) || kube.IsStandard(path)
}

func isPure(callee model.Callee) bool {
	if callee.Name == "interface.Error" || strings.HasSuffix(callee.Name, ".Error") && callee.Package == "" {
		return true
	}
	name := model.BareName(callee.Name)
	return kube.Within(callee.Package, purePackages) && !slices.ContainsFunc(activeNames, func(active string) bool {
		return strings.HasPrefix(name, active)
	})
}

// IgnoresType implements model.Library.
func (*Library) IgnoresType(path, name string) bool {
	return kube.Within(path, ignoredPackages) || slices.Contains(ignoredTypes, path+"."+name)
}

// IgnoresField implements model.Library. Of a built-in API object, only the metadata is followed. Of a custom one, the
// conditions and the scalars of its status are not: they hold no wiring, and the code that fills them is much of a controller.
func (*Library) IgnoresField(t *types.Named, field *types.Var) bool {
	owner, name := model.TypeName(t), field.Name()
	switch {
	case owner == apimachinery+"apis/meta/v1.ObjectMeta":
		return name == "Labels" || name == "Annotations" || name == "Finalizers"
	case name == "Name" && strings.HasSuffix(owner, "Reference"):
		return false // it is the key by which another object is fetched
	case strings.HasPrefix(owner, "k8s.io/api/"):
		return name != "ObjectMeta" && name != "TypeMeta" && name != "Items"
	case strings.HasSuffix(owner, "Status"), strings.HasSuffix(owner, "Condition"):
		_, isScalar := field.Type().Underlying().(*types.Basic)
		return (isScalar || name == "Conditions") && kube.HasMember(types.NewPointer(t), "DeepCopyInto")
	}
	return false
}

// RecordRole implements model.Library. The records are the API objects. A part has the copy method that generators
// give each API type, or the name of a spec or a status.
func (*Library) RecordRole(t *types.Named) model.RecordRole {
	pointer, name := types.NewPointer(t), t.Obj().Name()
	switch {
	case kube.IsAPIObject(pointer) && kube.HasMember(pointer, "DeepCopyObject"):
		return model.WholeRecord
	case kube.HasMember(pointer, "DeepCopyInto"), strings.HasSuffix(name, "Spec"), strings.HasSuffix(name, "Status"):
		return model.PartOfRecord
	}
	return model.NoRecord
}

// SkipsFile implements model.Library.
func (*Library) SkipsFile(file *ast.File) bool {
	for _, group := range file.Comments {
		if group.Pos() > file.Package {
			break
		}
		for _, comment := range group.List {
			if strings.HasPrefix(comment.Text, "// Code generated ") &&
				slices.ContainsFunc(skippedGenerators, func(name string) bool { return strings.Contains(comment.Text, name) }) {
				// Wrangler's generator, whose code makes requests, signs with the name of kubebuilder's.
				return !strings.Contains(comment.Text, "controller-gen") || !slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool {
					return strings.Contains(spec.Path.Value, "/rancher/")
				})
			}
		}
	}
	return false
}

// TellsVersion reports whether a package passes its module's version on to its importers.
func TellsVersion(path string) bool { return path == runtimePkg+"manager" || path == clientGo+"rest" }
