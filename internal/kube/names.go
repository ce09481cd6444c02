package kube

import (
	"slices"
	"strings"
)

// Import paths, and their prefixes.
const (
	ClientGo       = "k8s.io/client-go/"
	APIMachinery   = "k8s.io/apimachinery/pkg/"
	MetaV1         = APIMachinery + "apis/meta/v1"
	Runtime        = "sigs.k8s.io/controller-runtime"
	RuntimePkg     = Runtime + "/pkg/"
	ControllerUtil = RuntimePkg + "controller/controllerutil"
	ToolsCache     = ClientGo + "tools/cache"
	ResourceLock   = ClientGo + "tools/leaderelection/resourcelock"
	Viper          = "github.com/spf13/viper"
)

// The names of types.
const (
	RESTConfig     = ClientGo + "rest.Config"
	HTTPClientType = "net/http.Client"
	ClusterType    = RuntimePkg + "cluster.Cluster"
	Cobra          = "github.com/spf13/cobra"
	CobraCommand   = Cobra + ".Command"
)

// In qualifies the names of a package's members, or of a type's methods.
func In(qualifier string, names ...string) []string {
	qualified := make([]string, len(names))
	for i, name := range names {
		qualified[i] = qualifier + "." + name
	}
	return qualified
}

// Within reports whether an import path is one of these, or lies below one.
func Within(path string, roots []string) bool {
	return slices.ContainsFunc(roots, func(root string) bool {
		return strings.HasPrefix(path, root) && (len(path) == len(root) || path[len(root)] == '/')
	})
}

// IsStandard reports whether an import path is in the standard library, as far as its name tells.
func IsStandard(path string) bool {
	first, _, _ := strings.Cut(path, "/")
	return slices.Contains(standardRoots, first)
}

var standardRoots = strings.Fields(`archive bufio bytes cmp compress container context crypto database debug embed
	encoding errors expvar flag fmt go hash html image index internal io iter log maps math mime net os path plugin reflect
	regexp runtime slices sort strconv strings structs sync syscall testing text time unicode unique unsafe vendor weak`)

// FatalLoggers have functions and methods that log and then end the process.
var FatalLoggers = []string{"log", "k8s.io/klog", "github.com/sirupsen/logrus", "go.uber.org/zap", "github.com/rs/zerolog"}

// IsLogger reports whether a package only prints what it is given.
func IsLogger(path string) bool {
	return Within(path, FatalLoggers) || path == "github.com/go-logr/logr"
}
