// Package inventory tells what a binary asks of the API server, and how it is wired.
//
// Package graph reduces each package to its flow of values, link finds all that main may lead to, and trace says
// what the arguments of a call may be. This package reads each unread call against the table in kube/api. A call is a
// request, is known to need no right, or, if it is given a client, is Unresolved: there is no fourth way.
package inventory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/report"
)

// A Binary is the inventory of one main package. It is plain data, so that it can be cached.
type Binary struct {
	Package string `json:"package"`
	// Packages are those whose code was read, and Project those of them that are in its own repository.
	Project     []string     `json:"project"`
	Packages    []string     `json:"packages"`
	Clients     []Client     `json:"clients"`
	Controllers []Controller `json:"controllers"`
	Requests    []Request    `json:"requests"`
	Unresolved  []Unresolved `json:"unresolved"`
	// Calls counts the calls of clients that main leads to, resolved or not.
	Calls int `json:"calls"`
	// Grants are what the markers of the binary's own project give.
	Grants []Grant `json:"grants"`
	// Loans are the ways in which other code may come to use its account.
	Loans []Loan `json:"loans,omitempty"`
	// IsCutShort says that the bound on work was reached. Then requests are missing, and none of those that are listed is sure.
	IsCutShort bool `json:"isCutShort,omitempty"`
	// Runtime is the version of controller-runtime, if that is known.
	Runtime string `json:"runtime,omitempty"`
	// Main is the place of the main function.
	Main report.Position `json:"main"`
	// Unregistered are the calls that look a type up in a scheme which may lack it, and Lookups counts all that look one up.
	Unregistered []Unregistered `json:"unregistered,omitempty"`
	Lookups      int            `json:"lookups,omitempty"`
	// Manages is the condition under which it builds a manager.
	Manages cond.Cond `json:"manages,omitempty"`
	CommandLine
	Admission
	Listening
	Caching
	Work
}

// HasManager reports whether the binary builds one of controller-runtime's managers.
func (b *Binary) HasManager() bool { return b.Managers() > 0 }

// Managers counts the calls that build one.
func (b *Binary) Managers() int {
	return len(slices.DeleteFunc(slices.Clone(b.Clients), func(c Client) bool { return c.Type != "manager" }))
}

// A Cluster says whose server a request goes to.
type Cluster string

// The clusters. The requests of an impersonated user count as another cluster's: they need nothing of the pod's account.
const (
	Own     Cluster = "own"
	Other   Cluster = "other"
	Unclear Cluster = "unclear"
)

// A Resource is what a rule of a role names.
type Resource struct {
	Group string `json:"group"`
	// Name is the plural, with any subresource after a slash. If it starts with a slash, it is a URL of no resource.
	Name string `json:"resource"`
}

// String is as in "apps deployments/scale".
func (r Resource) String() string { return strings.TrimSpace(r.Group + " " + r.Name) }

// IsURL reports whether a role names it among its nonResourceURLs.
func (r Resource) IsURL() bool { return strings.HasPrefix(r.Name, "/") }

// Whole returns the resource without its subresource.
func (r Resource) Whole() Resource { return Resource{r.Group, strings.Split(r.Name, "/")[0]} }

// Compare orders resources by group and name.
func (r Resource) Compare(s Resource) int {
	return cmp.Or(cmp.Compare(r.Group, s.Group), cmp.Compare(r.Name, s.Name))
}

// A Request is what one call needs for one kind.
type Request struct {
	Resource
	Verbs []string `json:"verbs"`
	// Namespace and Object say where it goes, and for which name. The empty constant is all namespaces, or no name.
	Namespace cond.Value `json:"namespace"`
	Object    cond.Value `json:"name"`
	// When is the condition under which it is made, and Account the one under which it is then made as the pod's account.
	When    cond.Cond       `json:"when"`
	Account cond.Cond       `json:"account"`
	Cluster Cluster         `json:"cluster"`
	Via     api.Via         `json:"via"`
	Cache   Cache           `json:"cache,omitempty"`
	Call    string          `json:"call"`
	Place   report.Position `json:"place"`
	// Path has the calls that lead to it from main.
	Path []report.Position `json:"path,omitempty"`
	// GoType is that of a typed object, and Kind its kind, if those are known.
	GoType string `json:"goType,omitempty"`
	Kind   string `json:"kind,omitempty"`
	// ClusterScoped says that the kind is known to have no namespace.
	ClusterScoped bool `json:"clusterScoped,omitempty"`
	// Watched is, for a watch or an informer, the condition under which it starts in any namespace.
	Watched cond.Cond `json:"-"`
	// MayFallBack says of a write of the status that the whole object may be written after it fails with NotFound.
	MayFallBack bool `json:"-"`
	// Guessed says that the plural was not declared, and is irregular or at odds with the markers.
	Guessed bool `json:"guessed,omitempty"`
	// Granting is set if it is no request of its own, but a right that the program passes on in a role or a binding.
	Granting *Granting `json:"granting,omitempty"`
}

// An Unregistered is a call that looks a type up in a scheme which lacks it.
type Unregistered struct {
	Request
	// AddedIf says under which settings the type is added, if it is under some.
	AddedIf string `json:"addedIf,omitempty"`
	// IsUnlisted says that the scheme has other types of its package.
	IsUnlisted bool `json:"isUnlisted,omitempty"`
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
	// Verbs are none if it may have any.
	Verbs  []string        `json:"verbs,omitempty"`
	Call   string          `json:"call"`
	Place  report.Position `json:"place"`
	Reason string          `json:"reason"`
	// Subresource is the one that it is for, if that is known.
	Subresource string `json:"subresource,omitempty"`
}

// A Client is a manager or a client that the program builds.
type Client struct {
	Type    string          `json:"sort"`
	Place   report.Position `json:"place"`
	Cluster Cluster         `json:"cluster"`
	// Kubeconfigs are the settings of the program's own that name a kubeconfig for it, in place of the pod's config.
	Kubeconfigs []string `json:"kubeconfigs,omitempty"`
	// Configs are where its config may be loaded.
	Configs []report.Position `json:"configs"`
}

// A Controller is a reconciler with what wakes it and what it changes.
type Controller struct {
	Name    string          `json:"name"`
	Place   report.Position `json:"place"`
	Watches []Watch         `json:"watches"`
	Uses    []Use           `json:"uses"`
	// Senders name what sends on its channels.
	Senders []string `json:"senders,omitempty"`
	// When is the condition under which it is started.
	When cond.Cond `json:"when"`
	// Manager is where its manager is built, if that is known.
	Manager *report.Position `json:"manager,omitempty"`
	// Owns are its watches of what it is the controller of, and Owners the references that its work sets.
	Owns   []Owned `json:"owns,omitempty"`
	Owners []Owner `json:"owners,omitempty"`
}

// A Use is one way in which a controller uses a kind, or a resource whose kind is not known.
type Use struct {
	Kind    string  `json:"kind"`
	Access  Access  `json:"access"`
	Cluster Cluster `json:"cluster"`
}

// An Access is what is done with a kind.
type Access string

// The accesses.
const (
	Watches Access = "watches"
	Reads   Access = "reads"
	Writes  Access = "writes"
)

// An Owned is a kind that wakes a controller only through a controller reference.
type Owned struct {
	Watch Request `json:"watch"`
	// Created is where the controller creates one, if it does.
	Created *report.Position `json:"created,omitempty"`
}

// An Ownership says what sort of reference a statement sets.
type Ownership string

// Only a controller's reference wakes the owner. One that is put together by hand may be either.
const (
	Controlling Ownership = "controller"
	Plain       Ownership = "plain"
	ByHand      Ownership = "by hand"
)

// An Owner is a statement that sets an owner reference.
type Owner struct {
	Ownership Ownership       `json:"sort"`
	Place     report.Position `json:"place"`
	// GoTypes are those of the objects that it may be given. With none, it may be given any.
	GoTypes []string `json:"goTypes,omitempty"`
}

// A Watch is a kind, or a channel, that wakes a controller.
type Watch struct {
	How  string `json:"how"` // For, Owns, Watches or Channel
	What string `json:"what"`
}
