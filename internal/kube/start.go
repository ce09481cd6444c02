package kube

import "github.com/kubevet/kubevet/internal/flow/model"

// The labels of things that work only once they are started. Each is the name of a type that has
// the thing's Start or Run method, so that a call through any other interface finds that model.
const (
	CacheLabel        model.Label = RuntimePkg + "cache.Informers"
	ClusterLabel      model.Label = ClusterType
	InformerFactory   model.Label = ClientGo + "informers.SharedInformerFactory"
	Informer          model.Label = ToolsCache + ".SharedInformer"
	Broadcaster       model.Label = ClientGo + "tools/record.EventBroadcaster"
	CertWatcher       model.Label = RuntimePkg + "certwatcher.CertWatcher"
	ControllerBuilder model.Label = RuntimePkg + "builder.Builder"
	Unmanaged         model.Label = RuntimePkg + "controller.TypedController"
	Reflector         model.Label = ToolsCache + ".Reflector"
	WebhookBuilder    model.Label = RuntimePkg + "builder.WebhookBuilder"
)

// ClusterRun labels a part of a cluster that its cache has too, since starting either will do.
const ClusterRun model.Label = "cluster"

// ManagerRun is the same part of a manager.
const ManagerRun model.Label = "manager"

// Each of these events has such a thing as its first argument.
const (
	// Start sets the thing going.
	Start model.EventKind = "start"
	// Rely is a use that makes sense only if the thing runs.
	Rely model.EventKind = "rely"
	// Bypass gives a cluster a client that may not need its cache.
	Bypass model.EventKind = "bypass"
	// Request asks a factory for an informer. See RequestedResource.
	Request model.EventKind = "request"
	// RunInformer runs one informer, which may be a factory's.
	RunInformer model.EventKind = "run informer"
)

// Fill has a store, such as an informer's, that is written to by hand.
const Fill model.EventKind = "fill"
