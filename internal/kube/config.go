package kube

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/model"
)

// The events of a config. The first argument of each is the pointer, and the second what it points to.
const (
	// UseConfig builds a client, or hands the config to code that may.
	UseConfig model.EventKind = "use config"
	// CopyConfig copies the config through a library function.
	CopyConfig model.EventKind = "copy config"
	// KeepConfig builds a cache, which reads the fields that are not baked into its HTTP client later.
	KeepConfig model.EventKind = "keep config"
	// ManageConfig builds a manager or a cluster, whose GetConfig returns the same pointer.
	ManageConfig model.EventKind = "manage config"
)

// The events that pair a config with something that was built from one. Their arguments are the
// config's content, a pointer to the other part, and the content of that part's config. For an
// HTTP client, its transport comes last.
const (
	// PairClient has an HTTP client that is used as it is, even if it is nil.
	PairClient model.EventKind = "pair client"
	// PairOptionalClient has an HTTP client for which nil means "build one".
	PairOptionalClient model.EventKind = "pair optional client"
	PairMapper         model.EventKind = "pair mapper"
	PairReader         model.EventKind = "pair reader"
	// PairElection has a manager's LeaderElectionConfig first, and its main config last.
	PairElection model.EventKind = "pair election"
)

const (
	// ConfigLabel labels a config that a library function makes.
	ConfigLabel model.Label = "config"
	// OwnLoad labels what a loader returns that may fall back to the pod's own account.
	OwnLoad model.Label = "loaded config"
	// ForeignLoad labels what was parsed from a kubeconfig that the program holds in memory.
	ForeignLoad model.Label = "parsed config"
	// DefaultAgent labels the user agent that a client takes if its config has none.
	DefaultAgent model.Label = "default user agent"
	// UncachedClient labels a client of controller-runtime that reads from the server.
	UncachedClient model.Label = "uncached client"
)

// The fields that only models know.
const (
	// KubeconfigField of a loaded config holds the argument that chose its cluster. Where that may
	// be empty, the config may be the in-cluster one.
	KubeconfigField = "$kubeconfig"
	// URLField and PathField of a loaded config hold the server's address and the kubeconfig's path, where a loader takes both.
	URLField, PathField = "$url", "$path"
	// BuiltFromField of a transport, mapper or cache holds the config as it was when that was built.
	BuiltFromField = "$builtFrom"
	// SharedField of a cluster is the pointer that it was given, and PrivateField its own copy.
	SharedField, PrivateField = "$shared", "$private"
)

// Setters are the functions whose models write one field of a config.
var Setters = map[string]string{
	ClientGo + "rest.AddUserAgent": "UserAgent", RESTConfig + ".Wrap": "WrapTransport", RuntimePkg + "leaderelection.NewResourceLock": "Timeout",
}

// CredentialFields are what AnonymousClientConfig drops.
var CredentialFields = slices.Concat(
	[]string{"BearerToken", "BearerTokenFile", "Username", "Password", "AuthProvider", "ExecProvider"},
	In("Impersonate", "UserName", "UID", "Groups", "Extra"),
	In("TLSClientConfig", "CertFile", "KeyFile", "CertData", "KeyData"),
)
