package contract

import "github.com/kubevet/kubevet/internal/kube/models"

const runtimePkg = runtimeLib + "/pkg/"

// ranges marks the types, fields and packages that not every supported version has, in versions of their own module.
// A type that has become an alias counts as gone, since the engine sees only the type behind it.
var ranges = map[string]models.Versions{
	clientGo + "rest.Config.WarningHandlerWithContext":                     {From: "v0.33"},
	clientGo + "tools/cache.TypedSharedIndexInformer":                      {From: "v0.37"},
	clientGo + "tools/cache.DeletedObject":                                 {From: "v0.37"},
	clientGo + "tools/record.EventRecorderLogger":                          {From: "v0.30"},
	clientGo + "tools/events.EventRecorder":                                {Through: "v0.28"},
	clientGo + "tools/internal/events.EventRecorder":                       {From: "v0.29"},
	clientGo + "tools/leaderelection/resourcelock.Interface.ConfigMapMeta": {Through: "v0.23"},
	clientGo + "tools/leaderelection/resourcelock.Interface.EndpointsMeta": {Through: "v0.23"},

	runtimePkg + "builder.Builder":                       {Through: "v0.18"},
	runtimePkg + "cache.Informers":                       {Through: "v0.24"},
	runtimePkg + "cache.Options.HTTPClient":              {From: "v0.15"},
	runtimePkg + "cache/cacheapi.Informers":              {From: "v0.25"},
	runtimePkg + "cache/cacheapi.FieldIndexer":           {From: "v0.25"},
	runtimePkg + "client.FieldIndexer":                   {Through: "v0.24"},
	runtimePkg + "client.Options.Cache":                  {From: "v0.15"},
	runtimePkg + "client.Options.HTTPClient":             {From: "v0.15"},
	runtimePkg + "controller.Controller":                 {Through: "v0.18"},
	runtimePkg + "controller.TypedController":            {From: "v0.19"},
	runtimePkg + "manager.Options.ClientDisableCacheFor": {Through: "v0.15"},
	runtimePkg + "source.Informer":                       {Through: "v0.22"},
	runtimePkg + "source.Informer.Handler":               {From: "v0.18"},
	runtimePkg + "source.Informer.Predicates":            {From: "v0.18"},
	runtimePkg + "source.TypedInformer":                  {From: "v0.23"},
	runtimePkg + "event.GenericEvent":                    {Through: "v0.17"},
	runtimePkg + "event.TypedGenericEvent":               {From: "v0.18"},
	runtimePkg + "manager.Options.Cache":                 {From: "v0.15"},
	runtimePkg + "manager.Options.Client":                {From: "v0.15"},
	runtimePkg + "manager.Options.Metrics":               {From: "v0.16"},
	runtimePkg + "manager.Options.TLSOpts":               {Through: "v0.15"},
	runtimePkg + "recorder.EventRecorder":                {From: "v0.25"},
}

// lentFields are in no version. Models give them to a type so that it can be treated as another.
var lentFields = []string{
	clientGo + "tools/clientcmd.ClientConfigLoader.KubeconfigGetter",            // as a ClientConfigGetter, which it may be
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured.Unstructured.ObjectMeta", // as a typed object
	"k8s.io/apimachinery/pkg/runtime/schema.GroupKind.Version",                  // as a GroupVersionKind
}
