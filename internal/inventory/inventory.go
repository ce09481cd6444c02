// Package inventory tells what a binary asks of the API server, and how it is wired, from the graphs of its packages.
package inventory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory/graph"
)

// A Binary is the inventory of one main package. It is plain data, so that it can be cached.
type Binary struct {
	Package string `json:"package"`
	// Packages are those whose code was read.
	Packages    []string     `json:"packages"`
	Clients     []Client     `json:"clients"`
	Controllers []Controller `json:"controllers"`
	Requests    []Request    `json:"requests"`
	Unresolved  []Unresolved `json:"unresolved"`
	// Calls counts the calls of clients that main leads to, resolved or not.
	Calls int `json:"calls"`
	// Grants are what the markers of the binary's own project give.
	Grants []Grant `json:"grants"`
	// Main is the place of the main function.
	Main Place `json:"main"`
	// Commands are the words that select each of cobra's commands, if it has several. The root's are none.
	Commands []string     `json:"commands,omitempty"`
	Flags    []graph.Flag `json:"flags,omitempty"`
	// FlagsUnknown is where a flag's name is computed, or the parser is told to take any.
	FlagsUnknown *Place `json:"flagsUnknown,omitempty"`
	// Elects says whether its election is on, and LeaseNamespace where.
	Elects         graph.Choice `json:"elects,omitempty"`
	LeaseNamespace graph.Choice `json:"leaseNamespace,omitempty"`
	// LimitsCache says that a cache may be kept to some namespaces.
	LimitsCache bool `json:"limitsCache,omitempty"`
}

// HasManager reports whether the binary builds one of controller-runtime's managers.
func (b *Binary) HasManager() bool { return b.Managers() > 0 }

// Managers counts the calls that build one.
func (b *Binary) Managers() int {
	return len(slices.DeleteFunc(slices.Clone(b.Clients), func(c Client) bool { return c.Sort != "manager" }))
}

// A Place is a position in a file.
type Place struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

func (p Place) compare(q Place) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
}

// A Cluster says whose server a request goes to.
type Cluster string

// The clusters.
const (
	Own     Cluster = graph.OwnCluster
	Other   Cluster = graph.OtherCluster
	Unclear Cluster = "unclear" // the program has configs of both sorts, and the call may have either
)

// A Resource is what a rule of a role names.
type Resource struct {
	Group string `json:"group"`
	// Name is the plural, with any subresource after a slash.
	Name string `json:"resource"`
}

// String is as in "apps deployments/scale".
func (r Resource) String() string { return strings.TrimSpace(r.Group + " " + r.Name) }

// Compare orders resources by group and name.
func (r Resource) Compare(s Resource) int {
	return cmp.Or(cmp.Compare(r.Group, s.Group), cmp.Compare(r.Name, s.Name))
}

// A Request is what one call needs for one kind.
type Request struct {
	Resource
	Verbs []string `json:"verbs"`
	// Namespace and Object are constants, or empty.
	Namespace string    `json:"namespace,omitempty"`
	Object    string    `json:"name,omitempty"`
	Cluster   Cluster   `json:"cluster"`
	Via       graph.Via `json:"via"`
	Cache     Cache     `json:"cache,omitempty"`
	Call      string    `json:"call"`
	Place     Place     `json:"place"`
	// Path has the calls that lead to it from main.
	Path []Place `json:"path,omitempty"`
	// GoType is that of a typed object, and Kind its kind, if those are known.
	GoType string `json:"goType,omitempty"`
	Kind   string `json:"kind,omitempty"`
	// ClusterScoped says that the kind is known to have no namespace.
	ClusterScoped bool `json:"clusterScoped,omitempty"`
	// Optional says that main leads to it only under a setting.
	Optional bool `json:"optional,omitempty"`
	// Commands are those of the binary's that lead to it.
	Commands []string `json:"commands,omitempty"`
	// Modes are the sides of branches near main without which nothing leads to it.
	Modes []graph.Arm `json:"modes,omitempty"`
	// Guessed says that the plural was not declared, and is irregular.
	Guessed bool `json:"guessed,omitempty"`
	// Tolerated says that the code tests whether it was denied.
	Tolerated bool `json:"tolerated,omitempty"`
	// Picked says that the kind is one entry of a table, or one case of a client's wrapper, which may never be picked.
	Picked bool `json:"picked,omitempty"`
	// InDependency says that another project's code chooses the kind.
	InDependency bool `json:"inDependency,omitempty"`
	// Aside says that it is no part of the work of the binary's chief manager, so it may run under another account.
	Aside bool `json:"aside,omitempty"`
	// OfManager says that its client surely comes from the binary's one manager.
	OfManager bool `json:"ofManager,omitempty"`
	// Unregistered says that nothing adds the GoType to the scheme of the clients.
	Unregistered bool `json:"unregistered,omitempty"`
}

// Cache says whether a read is served by a cache.
type Cache string

// A cached read needs list and watch in place of its own verb. One that may be either has all of those.
const (
	Cached   Cache = "cached"
	Uncached Cache = "uncached"
	Either   Cache = "unknown"
)

// An Unresolved is a call whose resource is not known, or not for every object that it may be given.
type Unresolved struct {
	Call   string `json:"call"`
	Place  Place  `json:"place"`
	Reason string `json:"reason"`
}

// A Client is a manager or a client that the program builds.
type Client struct {
	Sort    string  `json:"sort"`
	Place   Place   `json:"place"`
	Cluster Cluster `json:"cluster"`
	// Configs are where its config may be loaded.
	Configs []Place `json:"configs"`
}

// A Controller is a reconciler with what wakes it and what it changes.
type Controller struct {
	Name    string   `json:"name"`
	Place   Place    `json:"place"`
	Watches []Watch  `json:"watches"`
	Writes  []string `json:"writes"` // kinds, or else resources
	// Manager is where its manager is built, if that is known.
	Manager *Place `json:"manager,omitempty"`
	// Owns are its watches of what it is the controller of, and Owners the references that its work sets.
	Owns   []Owned `json:"owns,omitempty"`
	Owners []Owner `json:"owners,omitempty"`
}

// An Owned is a kind that wakes a controller only through a controller reference.
type Owned struct {
	Watch Request `json:"watch"`
	// Created is where the controller creates one, if it does.
	Created *Place `json:"created,omitempty"`
}

// An Owner is a statement that sets an owner reference.
type Owner struct {
	Sort  graph.Ownership `json:"sort"`
	Place Place           `json:"place"`
	// GoTypes are those of the objects that it may be given. With none, it may be given any.
	GoTypes []string `json:"goTypes,omitempty"`
}

// A Watch is a kind, or a channel, that wakes a controller.
type Watch struct {
	How  string `json:"how"` // For, Owns, Watches or Channel
	What string `json:"what"`
}
