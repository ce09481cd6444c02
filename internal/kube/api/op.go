package api

import "slices"

// A Class says whether a call talks to the server.
type Class uint8

// The classes.
const (
	Unknown Class = iota
	// Inert calls need no right: they build or configure something, or ask only what every account may.
	Inert
	Sends
	// Arbitrary calls are known to make requests that their arguments do not tell.
	Arbitrary
)

// An Op is what one function or method means.
type Op struct {
	Class Class
	Step  Step

	// Verbs are those of its request, as a role spells them.
	Verbs       []string
	Subresource string
	Via         Via
	// Resources are "group/resource", where the call always asks for those. Else Kind is the Go type of its
	// objects, where its signature tells that. That may be the name of a generated
	// informer or apply configuration for them. With neither, the Object or the client tells.
	Resources []string
	Kind      string
	// Refills says that the server's reply overwrites the Object.
	Refills bool
	// Through names the methods of the client that it is given by which a helper does its work.
	Through []string

	Positions
}

// Positions are the numbers of the arguments that tell a request apart. The receiver is number 0, so 0 means none.
type Positions struct {
	// Object is an API object, or the name of a kind or of a resource.
	Object int
	// Key has a Namespace and a Name.
	Key, Namespace, Name int
	// Parts is the subresource, or a list of its segments.
	Parts int
	// Patch says what type of patch is sent.
	Patch int
}

// Via says by what sort of library a request is made.
type Via string

// The sorts of request.
const (
	ViaRead       Via = "read"       // a Get or List of controller-runtime, which a cache may serve
	ViaRuntime    Via = "runtime"    // any other call of its client
	ViaWatch      Via = "watch"      // a watch or index of one of its caches
	ViaOwner      Via = "owner"      // an owner reference, which some servers check
	ViaClientset  Via = "clientset"  // a typed or dynamic client, or an informer
	ViaREST       Via = "rest"       // a request that is put together by hand
	ViaRecorder   Via = "recorder"   // an event
	ViaElection   Via = "election"   // a lease, or an event about it
	ViaAuthFilter Via = "authfilter" // the protection of the metrics endpoint
	ViaGrant      Via = "grant"      // a role or a binding that is written, whose rights the writer must hold
)

// A Step says what a call does with its arguments, apart from any request.
type Step string

// Steps that say where a value goes.
const (
	// Pure calls neither keep, change nor call what they are given.
	Pure Step = "pure"
	// Chains returns its receiver, and Passes its first argument, or something that stands for that.
	Chains Step = "chains"
	Passes Step = "passes"
	// Decodes may write anything to what it is given, and Reflects may also call its exported methods.
	Decodes  Step = "decodes"
	Reflects Step = "reflects"
	// Overwrites puts data in the variables that it is given, and keeps nothing.
	Overwrites Step = "overwrites"
	// PutsInContext and TakesFromContext keep a value under a key.
	PutsInContext    Step = "puts in context"
	TakesFromContext Step = "takes from context"
)

// Steps on strings, which are all Pure too.
const (
	// Converts returns its first argument in another form, and Lowers in small letters.
	Converts Step = "converts"
	Lowers   Step = "lowers"
	Formats  Step = "formats"
	// JoinsPath puts slashes between its arguments, and Splits takes its first apart.
	JoinsPath Step = "joins a path"
	Splits    Step = "splits"
	Compares  Step = "compares"
	// Joins puts its second argument between the elements of its first.
	Joins Step = "joins"
	// Searches tests whether a list or a set has its last argument.
	Searches Step = "searches"
	// Scans tests whether a string has another in it.
	Scans Step = "scans"
	// PointsTo returns the address of a copy of its argument.
	PointsTo Step = "points to"
)

// IsPure reports whether a call does nothing but compute its results.
func (s Step) IsPure() bool {
	return slices.Contains([]Step{Pure, Converts, Lowers, Formats, Joins, JoinsPath, Splits, Compares, Searches, Scans, PointsTo}, s)
}

// Steps that make configs and clients.
const (
	LoadsOwn   Step = "loads the pod's config"
	LoadsFile  Step = "loads a kubeconfig file, or else the pod's config"
	LoadsOther Step = "loads another cluster's config"
	Fakes      Step = "fakes a client"
	// Derives makes a client from the ones that it is given, for the Namespace and the Object if it has those.
	Derives      Step = "derives"
	Impersonates Step = "impersonates"

	BuildsManager Step = "manager"
	BuildsCluster Step = "cluster"
	BuildsCache   Step = "cache"
	BuildsClient  Step = "client"
	GetsClient    Step = "gets the client"
	GetsReader    Step = "gets the API reader"
	GetsCache     Step = "gets the cache"
	SelectsStatus Step = "selects the status"
	// Upgrades runs a request whose URL was put together before, and UpgradesByGet does so over a WebSocket.
	Upgrades      Step = "upgrades"
	UpgradesByGet Step = "upgrades by GET"
	// Discovers asks what the server serves.
	Discovers Step = "discovers"

	Broadcasts  Step = "makes a broadcaster"
	StartsSink  Step = "sends events to a sink"
	Elects      Step = "elects"
	MakesLock   Step = "makes a lock"
	Registers   Step = "registers a controller"
	FromChannel Step = "watches a channel"
)

// Steps on objects, kinds and schemes.
const (
	// Names returns the kind of its receiver or its Object, with the parts that its strings give in place of that one's.
	Names Step = "names a kind"
	// Renames does the same to its receiver.
	Renames Step = "renames"

	SetsController Step = "sets a controller reference"
	SetsOwner      Step = "sets a plain owner reference"
	SetsOwners     Step = "sets owner references by hand"

	MakesScheme Step = "makes a scheme"
	GetsScheme  Step = "gets the scheme"
	// NeedsScheme looks its Object up in the scheme of its client, or in the one that it is given.
	NeedsScheme Step = "needs the scheme"
	AddsTypes   Step = "adds types to a scheme"
	// ListsTypes gives types or functions to a builder, and RunsBuilder adds those to a scheme.
	ListsTypes  Step = "lists types"
	RunsBuilder Step = "runs a scheme builder"
)

// Steps on settings.
const (
	DefinesFlag   Step = "defines a flag"
	GetsFlag      Step = "gets a flag"
	SetsFlag      Step = "sets a flag"
	AddsFlags     Step = "adds one set of flags to another"
	ParsesFlags   Step = "parses flags"
	GetsArguments Step = "gets the arguments"
	GetsEnv       Step = "gets a variable"
	SetsEnv       Step = "sets a variable"
	ReadsFile     Step = "reads a file"
	OpensFile     Step = "opens a file"
	StartsProgram Step = "starts a program"
	SetsHeader    Step = "sets a header"
	GetsKey       Step = "gets a key of viper"
	AsksGate      Step = "asks a feature gate"
	AddsGates     Step = "adds feature gates"
	AddsCommand   Step = "adds a subcommand"
)

var listAndWatch = []string{"list", "watch"}

func inert(step Step) Op { return Op{Class: Inert, Step: step} }

func sends(via Via, verbs ...string) Op { return Op{Class: Sends, Via: via, Verbs: verbs} }

func (op Op) on(resources ...string) Op { op.Resources = resources; return op }

func (op Op) and(step Step) Op { op.Step = step; return op }

// MakesClient reports whether a step's first result holds the means to make a request.
func (s Step) MakesClient() bool {
	return slices.Contains([]Step{
		LoadsOwn, LoadsFile, LoadsOther, Derives, Impersonates, BuildsManager, BuildsCluster, BuildsCache, BuildsClient,
		GetsClient, GetsReader, GetsCache, SelectsStatus, MakesLock,
	}, s)
}
