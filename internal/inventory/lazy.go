package inventory

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/trace"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file finds the reads that make a cache hold every object of a kind which nothing else asks it for.

// A LazyRead starts an informer for a whole cluster that no watch and no index has asked for.
type LazyRead struct {
	Request
	// Unless has the settings that would keep the informer to some objects. None of them is given by default.
	Unless []cond.Value `json:"unless,omitempty"`
	// IsInDependency says that the call is not in the project's own code.
	IsInDependency bool `json:"isInDependency,omitempty"`
	// HasMetadataWatch says that the kind is watched for its metadata, by another informer.
	HasMetadataWatch bool `json:"hasMetadataWatch,omitempty"`
	// Unknown says why that is not sure, if it is not.
	Unknown string `json:"unknown,omitempty"`
}

// bulky are the resources of which a cluster has many, most of them another's, and each of which may be large.
var bulky = []Resource{{Name: "secrets"}, {Name: "configmaps"}, {Name: "pods"}}

// isOfAll reports whether a read is a list with no options, which asks for all that the cache then holds.
func (r cachedRead) isOfAll() bool {
	return r.call.Name() == "List" && len(r.call.Argument(len(r.call.Args)-1)) == 0
}

// isCoveredBy reports whether such a list has the same informer, and needs it under the same settings.
func (r cachedRead) isCoveredBy(list cachedRead) bool {
	if list.call == r.call {
		return true
	}
	bySettings := func(when cond.Cond) cond.Cond { return cond.Without(when, cond.Data, cond.Field) }
	isOfWholeKind := list.Resource == r.Resource && list.GoType != "" && list.client.Namespaces == nil
	return isOfWholeKind && slices.Equal(list.caches, r.caches) && bySettings(list.When).Covers(bySettings(r.When))
}

func (c *collector) addLazyReads(reads, wholeLists []cachedRead, informers []informerCall) {
	for _, read := range reads {
		if !slices.Contains(bulky, read.Resource) || read.GoType == "" || slices.ContainsFunc(wholeLists, read.isCoveredBy) {
			continue
		}
		lazy := LazyRead{Request: read.Request, Unknown: c.whyUnsure(read)}
		lazy.IsInDependency = !slices.Contains(c.Project, read.call.Frame.Package.Path)
		if !c.isWatched(read, informers, &lazy) && c.holdsAll(read, &lazy) {
			c.LazyReads = append(c.LazyReads, lazy)
		}
	}
}

// isWatched reports whether a read's cache is asked for a typed informer of its kind.
func (c *collector) isWatched(read cachedRead, informers []informerCall, lazy *LazyRead) bool {
	for _, informer := range informers {
		isForKind := slices.ContainsFunc(informer.kinds, func(kind Request) bool { return kind.Resource == read.Resource })
		switch {
		case !informer.mayUse(read.caches):
		case c.isForMetadata(informer.Call):
			lazy.HasMetadataWatch = lazy.HasMetadataWatch || isForKind
		case isForKind:
			return true
		case informer.mayBeAny && !isOnlyOfType(informer.Call, ".Unstructured"):
			lazy.Unknown = "its cache has a watch whose kind is not known"
		}
	}
	// Before v0.15 a watch was a literal, which names no cache.
	return slices.ContainsFunc(c.found, func(f found) bool { return f.call == nil && f.Via == api.ViaWatch && f.Resource == read.Resource })
}

func (c *collector) isForMetadata(watch *link.Call) (is bool) {
	if watch.Step() == api.Chains {
		c.optionsIn(watch, func(option *link.Object, when cond.Cond) {
			is = is || option.Type.Name() == api.Builder+".projectAs" && when.IsAlways()
		})
	}
	return is || watch.Name() == "WatchesMetadata" || isOnlyOfType(watch, ".PartialObjectMetadata")
}

// isOnlyOfType reports whether the object of a call surely has a Go type with a word in its name.
func isOnlyOfType(call *link.Call, word string) bool {
	objects := call.Argument(call.Callee.Op.Object)
	return len(objects) > 0 && !slices.ContainsFunc(objects, func(o *link.Object) bool { return !strings.Contains(o.Type.Name(), word) })
}

// holdsAll reports whether the informer that a read starts with the default settings has whole objects, of every namespace.
func (c *collector) holdsAll(read cachedRead, lazy *LazyRead) bool {
	isOwnClient := read.client.Builder.Step() == api.BuildsClient && c.managerBehind(read.client.Builder) != nil
	if isOwnClient || !c.bypasses(read.client, c.cachingOptions(read.client), read.Request).IsNever() {
		return false
	}
	whole := read.cached.And(c.startsInformers(trace.Client{Builder: read.caches[0]}))
	for _, cache := range read.caches {
		if cache.Step() == api.BuildsCache && cache != read.caches[0] && read.caches[0].Step() != api.BuildsCache {
			continue // its manager has its options
		}
		whole = whole.And(cond.Unless(c.limits(cache, read.Request), "the cache has no selector")).And(c.isEverywhere(cache, read.Request))
	}
	truth, witness := c.withRequiredSettings(whole).Eval(cond.Defaults)
	if read.When.And(cond.Cond{witness}).IsNever() { // the setting that leads to the read limits the cache too
		return false
	}
	for _, test := range witness {
		if test.Source == cond.Flag || test.Source == cond.Env {
			lazy.Unless = appendNew(lazy.Unless, cond.Value{Source: test.Source, Name: test.Name})
		}
	}
	if truth > cond.False && truth < cond.True {
		lazy.Unknown = "the options of its cache are not all known"
	}
	return truth > cond.False
}

// isEverywhere returns the condition under which a cache lists a kind in all namespaces. A variable that gives the
// namespace is taken to be set, as the pod's own mostly is.
func (c *collector) isEverywhere(cache *link.Call, r Request) (when cond.Cond) {
	for _, namespace := range c.cacheNamespaces(cache, r) {
		if namespace.IsConstant() || namespace.Source == cond.Flag && namespace.Variable == "" {
			when = when.Or(trace.IsEmpty([]trace.Alt{namespace}, true))
		}
	}
	return when
}

// limits returns the condition under which a cache has a selector for a kind, or a transform that may drop its data.
func (c *collector) limits(cache *link.Call, r Request) (limited cond.Cond) {
	add := func(settings *link.Object, when cond.Cond, label, field, transform string) {
		limited = limited.Or(when.And(c.isOn(c.t.Field(settings, label))))
		c.eachIn([]*link.Object{c.t.Field(settings, field), c.t.Field(settings, transform)}, func(o *link.Object, isSet cond.Cond) {
			if o.Call == nil || o.Call.Callee == nil || !api.KeepsData(o.Call.Callee.Name) {
				limited = limited.Or(when.And(isSet))
			}
		})
	}
	addNamespaces := func(cell *link.Object, when cond.Cond) {
		c.eachIn([]*link.Object{cell}, func(table *link.Object, isSet cond.Cond) {
			for _, config := range c.t.Elements(table) {
				add(config, when.And(isSet), "LabelSelector", "FieldSelector", "Transform")
			}
		})
	}
	for _, options := range c.cacheOptions(cache) {
		add(options, cond.Always, "DefaultLabelSelector", "DefaultFieldSelector", "DefaultTransform")
		addNamespaces(c.t.Field(options, "DefaultNamespaces"), cond.Always)
		if c.hasUnreadLimits(options) {
			return cond.Always
		}
	}
	c.eachByObject(cache, r, func(settings *link.Object, when cond.Cond) {
		add(settings, when, "Label", "Field", "Transform")
		addNamespaces(c.t.Field(settings, "Namespaces"), when)
	})
	return limited
}

// hasUnreadLimits reports whether a cache has settings for kinds that come from unread code, or are written as before v0.15.
func (c *collector) hasUnreadLimits(options *link.Object) (has bool) {
	c.eachIn([]*link.Object{c.t.Field(options, "ByObject")}, func(table *link.Object, _ cond.Cond) { has = has || table.IsForeign })
	return has || slices.ContainsFunc([]string{"SelectorsByObject", "DefaultSelector", "TransformByObject"}, func(field string) bool {
		return options.Own(field) != nil
	})
}
